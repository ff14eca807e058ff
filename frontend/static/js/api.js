const main = document.querySelector("main");
SwaggerUIBundle({ url: main.dataset.schema, domNode: main, validatorUrl: null });

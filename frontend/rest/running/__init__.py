from frontend.rest.running import members, settings

urls = [*members.urls, *settings.urls]

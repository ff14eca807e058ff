from frontend.pages.running import members, settings

urls = [*members.urls, *settings.urls]

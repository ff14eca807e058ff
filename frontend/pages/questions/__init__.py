from frontend.pages.questions import banks, editing, listing, reviewing

urls = [*listing.urls, *banks.urls, *editing.urls, *reviewing.urls]

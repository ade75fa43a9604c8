def year_in_the_window(app, folder):
    yield ""

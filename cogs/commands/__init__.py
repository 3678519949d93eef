"""One module for each feature. A handler reads a command or tap, calls the App, shows a screen."""

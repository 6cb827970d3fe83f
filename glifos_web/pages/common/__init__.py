"""What every page is made with: headers, languages, words, static files and error pages."""

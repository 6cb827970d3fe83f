"""The web pages: one blueprint a file, named like its template folder, and what they share."""

"""What every page needs: security, assets, errors, languages, filters and access."""

languages: [python]
follows_redirects: '\brequests\.(get|post|put|patch|delete|request|Session)\('

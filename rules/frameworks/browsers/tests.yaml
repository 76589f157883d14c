# Playwright, Selenium, Cypress, Puppeteer and their kin. Such a test may reach any page, script or route.
languages: [python, typescript, java, csharp, go, rust]
drives_browser: >-
  (?i:\b(import|from|require|using|use)\b[^\n]{0,80}\b(playwright|selenium|puppeteer|webdriverio|splinter|fantoccini))|\bcy\.visit\(|\bchromedp\.Run\(

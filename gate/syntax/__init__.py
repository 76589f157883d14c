"""From bytes to syntax trees and their fingerprints. Nothing here knows a language."""

"""Reads component files (Vue, Svelte, Astro) and Angular's templates, with the handlers of TypeScript.

In `<Card :km="toKm(3)" />`, the file calls `Card` and `toKm`, and uses the prop `km` of `Card`.
Only a repository that has such files loads this package.
"""

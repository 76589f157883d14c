name: RxJS
language: typescript
imports: [rxjs]

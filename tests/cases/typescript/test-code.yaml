- name: typescript/production-code-in-a-folder-named-e2e
  why: 'The application imports it: here e2e is end-to-end encryption.'
  policy:
    thresholds:
      critical:
        direct: 1
  base:
    src/e2e/cipher.ts: |
      export const seal = (text: string) => text + 1
    src/send.ts: |
      import { seal } from './e2e/cipher'
      export const send = () => seal('a')
  head:
    src/e2e/cipher.ts: |
      export const seal = (text: string) => text + 2
  risk: CRITICAL
  broken: {}

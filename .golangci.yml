version: "2"
run:
  tests: true
  timeout: 10m
linters:
  default: standard
  enable:
    - errorlint
    - forbidigo
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^reflect\.Value\.Pointer$
          msg: a uintptr does not keep its object alive; use icd.BytesOfValue
        - pattern: ^lo\.UniqMap$
          msg: its order differs from run to run; use lo.Uniq(lo.Map(…))
        - pattern: ^math\.(A?(Sin|Cos|Tan|sin|cos|tan)h?|Atan2|Sincos|Exp(2|m1)?|Log(2|10|1p)?|Pow|Cbrt|Hypot|Erfc?(inv)?|Gamma|Lgamma)$
          msg: its last bits differ from host to host; use package ref
    misspell:
      ignore-rules: [mad]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: exported
          arguments: [disableStutteringCheck]
        - name: package-comments
        - name: error-strings
        - name: indent-error-flow
        - name: unused-parameter
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go$|^internal/sources/accuracy/screen/ # the screen only picks results for the full reference
        text: differ from host to host
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt]

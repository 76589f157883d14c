name: Angular
language: typescript
imports: ["@angular"]
---
closed:
  - types: ["@angular/core.On*", "@angular/core.After*", "@angular/core.Do*", "@angular/core.PipeTransform"]
decorators:
  - {names: ["@angular/core.*"], keep: [signature, members]}
hooks:
  - classes: ["@angular/core.*"]
    members: [ngOn*, ngAfter*, ngDo*]
    decorated: ["@angular/core.HostListener", "@angular/core.HostBinding"]
  - {classes: ["@angular/core.Pipe"], members: [transform]}
  - {bases: ["@angular/core.On*", "@angular/core.After*", "@angular/core.Do*"], members: [ngOn*, ngAfter*, ngDo*]}
  - {bases: ["@angular/core.ErrorHandler"], members: [handleError]}
  - {bases: ["@angular/router.Can*", "@angular/router.Resolve"], members: [can*, resolve]}
  - {bases: ["@angular/common/http.HttpInterceptor"], members: [intercept]}
  - bases: ["@angular/forms.ControlValueAccessor", "@angular/forms.*Validator"]
    members: [writeValue, registerOn*, setDisabledState, validate]

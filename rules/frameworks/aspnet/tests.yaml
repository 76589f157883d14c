languages: [csharp]
starts_application: '\b(WebApplicationFactory|TestServer|DistributedApplicationTestingBuilder)\b'

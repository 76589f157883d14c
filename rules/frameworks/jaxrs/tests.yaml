languages: [java]
starts_application: '@(Quarkus\w*Test|MicronautTest|HelidonTest)\b|\bextends JerseyTest\b'

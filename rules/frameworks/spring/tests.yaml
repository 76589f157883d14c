languages: [java]
starts_application: '@(SpringBootTest|WebMvcTest|WebFluxTest|Data\w+Test|ContextConfiguration|SpringJUnit\w*Config)\b'

rootProject.name = "retry-census-gradle-plugin"

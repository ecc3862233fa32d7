timeout 60 java -jar shop.jar

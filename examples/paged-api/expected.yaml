test: PagedApiTest

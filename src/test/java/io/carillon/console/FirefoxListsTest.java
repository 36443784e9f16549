package io.carillon.console;

import org.junit.jupiter.api.Tag;

@Tag("firefox")
class FirefoxListsTest extends ListsTest {}

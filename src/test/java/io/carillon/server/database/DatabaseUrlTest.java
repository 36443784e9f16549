package io.carillon.server.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import io.vertx.pgclient.SslMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatabaseUrlTest {
    @Test
    void escapesAreDecodedAndThePasswordIsNotPrinted() {
        DatabaseUrl url = DatabaseUrl.parse("postgres://me:p@s+s%2F%25:@[::1]/my%20jobs");
        assertThat(url).isEqualTo(new DatabaseUrl("::1", 5432, "my jobs", "me", "p@s+s/%:", DatabaseTls.OFF));
        assertThat(url).hasToString("postgresql://me@[::1]:5432/my%20jobs");
    }

    @Test
    void aJdbcUrlWithItsCredentialsAsParametersReadsTheSame() {
        assertThat(DatabaseUrl.parse("jdbc:postgresql://localhost:5433/jobs?user=me&password=pw"))
                .isEqualTo(DatabaseUrl.parse("postgresql://me:pw@localhost:5433/jobs"));
    }

    @Property(tries = 300, seed = "1")
    void anyCredentialsSurviveARoundTrip(
            @ForAll @NotEmpty String user, @ForAll String password, @ForAll @NotEmpty String name) {
        var url = new DatabaseUrl("localhost", 5432, name, user, password, DatabaseTls.OFF);
        assertThat(DatabaseUrl.parse(url.withPassword())).isEqualTo(url);
    }

    @ParameterizedTest
    @CsvSource({
        "127.0.0.1/j, DISABLE",
        "db.invalid/j, PREFER",
        "db.invalid/j?sslmode=require, REQUIRE",
        "db.invalid/j?sslmode=require&sslrootcert=ca.pem, VERIFY_CA",
        "db.invalid/j?sslrootcert=ca.pem, VERIFY_FULL"
    })
    void theTlsModeFollowsTheHostAndTheFilesGiven(String rest, SslMode mode) {
        assertThat(DatabaseUrl.parse("postgresql://me@" + rest).tls().mode()).isEqualTo(mode);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mysql://me:hunter2@localhost/j                        | expected postgresql://
            postgresql://me:hunter2/x@localhost/j                 | write / as %2F
            postgresql://me:12?hunter2@localhost/j?sslmode=allow  | ? as %3F
            postgresql://me:hunter2%@localhost/j                  | percent sign as %25
            postgresql://me:hunter2@a,b/j                         | with one host
            postgresql://me:hunter2@localhost:70000/j             | port: expected a whole number
            postgresql://localhost/j                              | names no user
            postgresql://me:hunter2@localhost/j?sslmod=require    | did you mean "sslmode"?
            postgresql://me:hunter2@localhost/j?sslcert=a.pem     | sslcert and sslkey go together
            """)
    void aBadUrlIsRefusedWithoutItsPassword(String url, String message) {
        assertThatThrownBy(() -> DatabaseUrl.parse(url))
                .isInstanceOf(InvalidInput.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }
}

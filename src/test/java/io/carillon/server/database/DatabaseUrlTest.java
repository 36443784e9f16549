package io.carillon.server.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import io.vertx.pgclient.SslMode;
import java.util.List;
import java.util.Map;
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
        assertThat(url)
                .isEqualTo(new DatabaseUrl(
                        List.of(new DatabaseUrl.Host("::1", 5432)),
                        "my jobs",
                        "me",
                        "p@s+s/%:",
                        DatabaseTls.OFF,
                        SessionOptions.NONE));
        assertThat(url).hasToString("postgresql://me@[::1]:5432/my%20jobs");
    }

    @Test
    void aJdbcUrlWithItsCredentialsAsParametersReadsTheSame() {
        assertThat(DatabaseUrl.parse("jdbc:postgresql://localhost:5433/jobs?user=me&password=pw"))
                .isEqualTo(DatabaseUrl.parse("postgresql://me:pw@localhost:5433/jobs"));
    }

    @Test
    void whatProvidersAddIsTakenAndReadBack() {
        DatabaseUrl url =
                DatabaseUrl.parse("postgresql://me:pw@a.invalid:5433,[::1]/jobs?target_session_attrs=read-write"
                        + "&channel_binding=require&currentSchema=blue&connect_timeout=10"
                        + "&options=endpoint%3Dep-1%20-c%20work_mem%3D8MB%20--app.note%3Da%5C%20b");

        assertThat(url.hosts())
                .containsExactly(new DatabaseUrl.Host("a.invalid", 5433), new DatabaseUrl.Host("::1", 5432));
        assertThat(url.tls().mode()).isEqualTo(SslMode.REQUIRE);
        assertThat(url.session())
                .isEqualTo(new SessionOptions("blue", Map.of("work_mem", "8MB", "app.note", "a b"), "endpoint=ep-1"));
        assertThat(DatabaseUrl.parse(url.withPassword())).isEqualTo(url);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://me@a/j?sslmode=require&channelBinding=require     | channel_binding=require
            jdbc:postgresql://me@a/j?ssl=require                                | sslmode=require
            jdbc:postgresql://me@a/j?ssl=true&ApplicationName=x&socketTimeout=9 | sslmode=verify-full
            postgresql://me@a/j?ssl=true&application_name=x&keepalives_idle=30  | sslmode=require
            postgresql://me@a/j?sslmode=verify-ca&ssl=true                      | sslmode=verify-ca
            postgresql://me@a/j?ssl=false                                       | sslmode=disable
            postgres://me@a/j?schema=blue&supa=base-pooler.x&pgbouncer=true     | currentSchema=blue
            """)
    void theSpellingsOfOtherDriversMeanWhatTheyDoThere(String url, String query) {
        assertThat(DatabaseUrl.parse(url)).isEqualTo(DatabaseUrl.parse("postgresql://me@a/j?" + query));
    }

    @Property(tries = 300, seed = "1")
    void anyCredentialsSurviveARoundTrip(
            @ForAll @NotEmpty String user, @ForAll String password, @ForAll @NotEmpty String name) {
        var url = new DatabaseUrl(
                List.of(new DatabaseUrl.Host("localhost", 5432)),
                name,
                user,
                password,
                DatabaseTls.OFF,
                new SessionOptions(null, Map.of("app.note", password.replaceAll("[^ -~]", "")), ""));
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
            postgresql://me:hunter2@a,,b/j                        | expected postgresql://
            postgresql://me:hunter2@a,b/j?target_session_attrs=standby | because Carillon needs the primary
            postgresql://me:hunter2@a/j?options=-c%20jit          | options: expected words such as -c name=value
            postgresql://me:hunter2@a/j?currentSchema=a;b         | currentSchema: expected one schema's name
            postgresql://me:hunter2@a/j?channel_binding=require&sslmode=disable | needs TLS
            postgresql://me:hunter2@localhost:70000/j             | port: expected a whole number
            postgresql://me:hunter2@localhost/j?ssl=maybe         | ssl: expected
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

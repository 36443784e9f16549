package io.carillon.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.vertx.core.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HttpCredentialsTest {
    private static final String STORED = json(
            "{'url': 'https://a.test/x?day=1&token=t0', 'headers': {'Authorization': 'Basic abc', 'X-Shop': 'north'}}");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            https://a.test/x?day=1&api_key=k&sig=s#top | https://a.test/x?day=1&api_key=***&sig=***#top
            https://ann:p/w#1@a.test/x | https://***@a.test/x
            https://a.test/x;jsessionid=s#access_token=t | https://a.test/***#***
            https://a.test/bot12:AAH-aB3dE5f_G7hI9jK1-lM3nO5pQ7x/send | https://a.test/***/send
            https://a.test/x?ak=1&apiSign=2&accessCode=3&next=%2F%3Ftoken%3D4 | https://a.test/x?ak=***&apiSign=***&accessCode=***&next=***
            ${secret:BASE}/x?token=t | ${secret:BASE}/x?token=***
            {"url": "http://a.test", "headers": ["Authorization: Bearer x"]} | {"url": "http://a.test", "headers": ["***"]}
            https://ann:pw@a.test/x | https://***@a.test/x
            https://a.test/services/T01/B02/aB3dE5fG7hI9jK1lM3nO5pQ7 | https://a.test/services/T01/B02/***
            https://a.test/5bf66975-d4c7-4bf5-bcc8-b8d8a82ea278/start | https://a.test/***/start
            https://a.test/x?k=9f8e7d6c5b4a39281706 | https://a.test/x?k=***
            {"url":"http://a.test","headers":{"Cookie":"a=b", "X-Ours":"x","Accept":"a/b"}} | {"url":"http://a.test","headers":{"Cookie":"***", "X-Ours":"***","Accept":"a/b"}}
            {"body": ${message:a}, "headers": {"X-Key": "a\\"b"}, "url": "http://a.test"} | {"body": ${message:a}, "headers": {"X-Key": "***"}, "url": "http://a.test"}
            {"url": "http://a.test", "headers": {"Authorization": "Bearer real${flowParam}"}} | {"url": "http://a.test", "headers": {"Authorization": "***"}}
            """)
    void credentialsAreHiddenAndComeBack(String param, String shown) {
        assertThat(HttpCredentials.hideIfCall(param)).isEqualTo(shown);
        assertThat(HttpCredentials.hide(shown)).isEqualTo(shown);
        assertThat(KeptCredentials.keep(shown, param)).isEqualTo(param);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{url: 'http://a.test', header: {'Authorization': 'Bearer hunter2'}",
                "{\"url\": \"http:\\/\\/a.test\\/?a=1\\u0026token=hunter2\"}",
                "{\"url\": \"http://a.test\", \"Authorization\": \"Bearer hunter2",
                "{\"url\": \"http://a.test\", \"headers\": {\"Authorization\": Bearer hunter2}}",
                "{\"url\": \"http://a.test\", \"headers\": {\"Authorization\": [\"Bearer hunter2\"]}}",
                "{\"url\": \"http://a.test\", \"headers\": {\"Authorization\" \"Bearer hunter2\"}}",
                "a.test/x?password=hunter2"
            })
    void aSlipOrAnEscapeShowsNoCredential(String param) {
        assertThat(HttpCredentials.hide(param)).doesNotContain("hunter2").contains("a.test");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "https://a.test/reports/2027-01-31/dailySettlementReport?day=${businessDate}&keyword=x&author=ann",
                "https://a.test:8443/x?to=ann@a.test&country_code=US&sort_key=name&passengers=2#top",
                "{\"url\": \"${secret:HOOK}\", \"headers\": {\"Authorization\": \"Bearer ${secret:API}\"}}",
                "{\"url\": \"https://a.test?token=${secret:T}\", \"body\": {\"url\": \"x?key=1\"}}"
            })
    void whatIsNoCredentialStays(String param) {
        assertThat(HttpCredentials.hide(param)).isEqualTo(param);
        assertThat(KeptCredentials.keep(param, param)).isEqualTo(param);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://A.test:443/y",
                "{'url': 'https://a.test/y'}",
                "{'headers': {}, 'url': 'https://a.test/y'}"
            })
    void whatIsLeftOutIsKeptForTheSameServer(String edit) {
        String kept = KeptCredentials.keep(json(edit), STORED);
        assertThat(new JsonObject(kept).getString("url")).endsWith("/y?token=t0");
        assertThat(new JsonObject(kept).getJsonObject("headers"))
                .isEqualTo(JsonObject.of("Authorization", "Basic abc"));
        assertThat(KeptCredentials.keep(json(edit), kept)).isEqualTo(kept);
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://a.test", "https://a.test:8443", "https://b.test", "https://a.test@b.test"})
    void anotherServerGetsNone(String server) {
        assertThat(KeptCredentials.keep(server + "/x", STORED)).isEqualTo(server + "/x");
        assertThatThrownBy(() -> KeptCredentials.keep(server + "/x?token=***", STORED))
                .hasMessageContainingAll("param", "\"token\"", "scheme, host and port");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "curl -H 'X-Ours: hunter2' http://a.test",
                "${secret:HOOK}&token=hunter2",
                "url: http://a.test\nheaders:\n  Authorization: hunter2",
                "\uFEFF{\"url\": \"http://a.test\", \"headers\": {\"X-Ours\": \"hunter2\"}}",
                "[{\"url\": \"http://a.test\", \"headers\": {\"X-Ours\": \"hunter2\"}}]"
            })
    void anotherNotationIsHiddenWhole(String param) {
        assertThat(HttpCredentials.hide(param)).isEqualTo("***");
        assertThat(KeptCredentials.keep("***", param)).isEqualTo(param);
        assertThat(KeptCredentials.keep("http://a.test", param)).isEqualTo("http://a.test");
        assertThatThrownBy(() -> KeptCredentials.keep("***", STORED)).hasMessageContaining("none to keep");
    }

    @Test
    void whatStoodInTheWrongPlaceDoesNotComeBackAsAHeader() {
        String slip = json("{'url': 'http://a.test', 'token': 't0', 'headers': ['Bearer 9f8e7d6c5b4a39281706']}");
        assertThat(KeptCredentials.keep("http://a.test", slip)).isEqualTo("http://a.test");
    }

    @Test
    void starsInAPathAreNeverTakenForAnotherSegment() {
        String stored = "http://a.test/shops/9f8e7d6c5b4a39281706/orders/0a1b2c3d4e5f60718293";
        assertThatThrownBy(() -> KeptCredentials.keep("http://a.test/orders/***", stored))
                .hasMessageContaining("give the value");
    }

    @Test
    void anEmptyValueRemoves() {
        String edit =
                "{'url': 'https://a.test/x?token=', 'headers': {'Authorization': '', 'A': null, 'X-Shop': '***', 'B': ''}}";
        assertThat(new JsonObject(KeptCredentials.keep(json(edit), STORED)))
                .isEqualTo(new JsonObject(json("{'url': 'https://a.test/x', 'headers': {'X-Shop': 'north'}}")));
    }

    @Test
    void aParameterThatIsCutShortAnywhereShowsNoCredential() {
        for (String whole : List.of(
                STORED, json("{'headers': {'Authorization': 'Basic abc'}, 'url': 'https://a.test?token=t0'}"))) {
            for (int length = 0; length < whole.length(); length++) {
                assertThat(HttpCredentials.hideIfCall(whole.substring(0, length)))
                        .doesNotContain("Basic", "t0");
            }
        }
    }

    @Test
    void aFireWhoseJsonAMessageBrokeIsHiddenWhole() {
        assertThat(HttpCredentials.hideInFire(json("{'body': '5' nails', " + STORED.substring(1))))
                .isEqualTo("***");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            http://a.test/x?day=1&token=t0 | http://a.test/x?day=1&token=***
            url: http://a.test?token=t0~method: post~data: day=1 | url: http://a.test?token=***~method: post~data: day=1
            method: post~url:http://a.test~data: {"password": "p"} | method: post~url:http://a.test~data: ***
            {"url": "http://a.test", "data": "user=ann&pwd=p", "timeout": 3} | {"url": "http://a.test", "data": "***", "timeout": 3}
            {"url": "http://a.test", "auth": "a", "cookies": {"id": "1"}, "headers": {"id": "2"}} | {"url": "http://a.test", "auth": "***", "cookies": {"id": "***"}, "headers": {"id": "***"}}
            {"url": "http://a.test", "form": {"day": "1", "secret": "s"}, "own": "x"} | {"url": "http://a.test", "form": {"day": "1", "secret": "***"}, "own": "x"}
            """)
    void eachFormOfTheStockHandlerIsHiddenAndComesBack(String written, String expected) {
        String param = written.replace("~", "\r\n");
        String shown = expected.replace("~", "\r\n");
        assertThat(HttpCredentials.hideInStock(param)).isEqualTo(shown);
        assertThat(HttpCredentials.hideInFire(param)).isEqualTo(shown);
        assertThat(KeptCredentials.keepInStock(shown.replace("a.test", "a.test/v2"), param))
                .isEqualTo(param.replace("a.test", "a.test/v2"));
        assertThatThrownBy(() -> KeptCredentials.keepInStock(shown.replace("a.test", "b.test"), param))
                .hasMessageContaining("scheme, host and port");
    }

    @Test
    void anEditForTheStockHandlerIsStoredAsItIsGiven() {
        assertThat(KeptCredentials.keepInStock("https://a.test/x?key=", STORED)).isEqualTo("https://a.test/x?key=");
        String noUrl = json("{'service': 'ledger', 'token': 't0'}");
        assertThat(HttpCredentials.hideInStock(noUrl)).isEqualTo(noUrl.replace("t0", "***"));
        assertThat(KeptCredentials.keepInStock(noUrl.replace("t0", "***"), noUrl))
                .isEqualTo(noUrl);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}

package io.carillon.xxljob.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.carillon.input.InvalidInput;
import io.vertx.mysqlclient.SslMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourceUrlTest {
    @Test
    void theAdminsJdbcUrlWorksOnceItHasAUser() {
        SourceUrl url =
                SourceUrl.parse("jdbc:mysql://reader@db/jobs?useUnicode=true&serverTimezone=Asia/Shanghai", "pw");

        assertThat(url).hasToString("mysql://reader@db:3306/jobs");
        assertThat(url.connectOptions().getPassword()).isEqualTo("pw");
        assertThat(url.connectOptions().getSslMode()).isEqualTo(SslMode.PREFERRED);
    }

    @Test
    void aPasswordMayHoldAnAtSignAPlusAndEscapes() {
        SourceUrl url = SourceUrl.parse("mysql://root:p@s+s%2F@127.0.0.1:3307", "other");

        assertThat(url).hasToString("mysql://root@127.0.0.1:3307/xxl_job");
        assertThat(url.connectOptions().getPassword()).isEqualTo("p@s+s/");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://u:hunter2@db/x",
                "mysql://:hunter2@db/x",
                "mysql://u:hunter2%@db/x",
                "mysql://u:hunter2@db:99999/x",
                "mysql://u:hunter2@db/x?sslMode=VERIFY_CA"
            })
    void aRefusalNeverQuotesThePassword(String text) {
        assertThatThrownBy(() -> SourceUrl.parse(text, ""))
                .isInstanceOf(InvalidInput.class)
                .hasMessageNotContaining("hunter2");
    }
}

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Lets a test drive the client with which XXL-JOB's admin calls executors: a POST to /METHOD with the argument as JSON
 * makes that call, and is answered with what the client made of the reply. Arguments: executor address, token.
 */
public final class ClientRelay {
    private static final Gson GSON = new Gson();

    public static void main(String[] args) throws Exception {
        Object client = client(args[0], args[1]);
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> relay(client, exchange));
        server.start();
        System.out.println(
                "listening on http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    private static void relay(Object client, HttpExchange exchange) throws IOException {
        String name = exchange.getRequestURI().getPath().substring(1);
        String json = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        Method method = Arrays.stream(client.getClass().getInterfaces()[0].getMethods())
                .filter(each -> each.getName().equals(name))
                .findFirst()
                .orElseThrow();
        Object[] arguments = Arrays.stream(method.getParameterTypes())
                .map(type -> GSON.fromJson(json, type))
                .toArray();
        try (exchange) {
            byte[] reply = GSON.toJson(method.invoke(client, arguments)).getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(200, reply.length);
            exchange.getResponseBody().write(reply);
        } catch (ReflectiveOperationException e) {
            e.printStackTrace();
        }
    }

    /** The constructor gained a timeout in 2.5, and in 3.3 the class gave way to a proxy. */
    private static Object client(String address, String token) throws Exception {
        if (ClientRelay.class.getResource("/com/xxl/job/core/openapi/ExecutorBiz.class") != null) {
            Object builder = Class.forName("com.xxl.tool.http.client.HttpClient")
                    .getConstructor()
                    .newInstance();
            Class<?> type = builder.getClass();
            type.getMethod("url", String.class).invoke(builder, address);
            type.getMethod("timeout", int.class).invoke(builder, 10_000);
            type.getMethod("header", String.class, String.class).invoke(builder, "XXL-JOB-ACCESS-TOKEN", token);
            return type.getMethod("proxy", Class.class)
                    .invoke(builder, Class.forName("com.xxl.job.core.openapi.ExecutorBiz"));
        }
        var constructor = Arrays.stream(Class.forName("com.xxl.job.core.biz.client.ExecutorBizClient")
                        .getConstructors())
                .filter(each -> each.getParameterCount() > 0)
                .findFirst()
                .orElseThrow();
        return constructor.newInstance(
                Arrays.copyOf(new Object[] {address, token, 10}, constructor.getParameterCount()));
    }
}

import com.xxl.job.core.context.XxlJobHelper;
import com.xxl.job.core.handler.IJobHandler;
import java.util.Arrays;

/** What a handler is given from 2.3.0 on. */
record Run(long jobId, String param, int shardIndex, int shardTotal, String logFile) {
    void log(String line) {
        XxlJobHelper.log("{}", line);
    }

    static IJobHandler adapt(Launcher.Handler handler) {
        return new IJobHandler() {
            @Override
            public void execute() throws Exception {
                var run = new Run(
                        XxlJobHelper.getJobId(),
                        XxlJobHelper.getJobParam(),
                        XxlJobHelper.getShardIndex(),
                        XxlJobHelper.getShardTotal(),
                        currentLogFile());
                try {
                    XxlJobHelper.handleSuccess(handler.handle(run));
                } catch (Launcher.Failure failure) {
                    XxlJobHelper.handleFail(failure.getMessage());
                }
            }
        };
    }

    /** The method was renamed in 3.3. */
    private static String currentLogFile() throws Exception {
        return (String) Arrays.stream(XxlJobHelper.class.getMethods())
                .filter(method -> method.getName().matches("get(Job)?LogFileName"))
                .findFirst()
                .orElseThrow()
                .invoke(null);
    }
}

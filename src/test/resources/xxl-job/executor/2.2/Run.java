import com.xxl.job.core.biz.model.ReturnT;
import com.xxl.job.core.handler.IJobHandler;
import com.xxl.job.core.log.XxlJobFileAppender;
import com.xxl.job.core.log.XxlJobLogger;
import com.xxl.job.core.util.ShardingUtil;

/** What a handler is given in 2.2.0, which does not tell it the job's id. */
record Run(long jobId, String param, int shardIndex, int shardTotal, String logFile) {
    void log(String line) {
        XxlJobLogger.log("{}", line);
    }

    static IJobHandler adapt(Launcher.Handler handler) {
        return new IJobHandler() {
            @Override
            public ReturnT<String> execute(String param) throws Exception {
                var shard = ShardingUtil.getShardingVo();
                var run = new Run(0, param, shard.getIndex(), shard.getTotal(), XxlJobFileAppender.contextHolder.get());
                try {
                    return new ReturnT<>(200, handler.handle(run));
                } catch (Launcher.Failure failure) {
                    return new ReturnT<>(500, failure.getMessage());
                }
            }
        };
    }
}

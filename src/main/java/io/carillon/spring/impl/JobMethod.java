package io.carillon.spring.impl;

import io.carillon.executor.BlockingHandler;
import io.carillon.executor.RunContext;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import org.springframework.aop.support.AopUtils;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import reactor.core.publisher.Flux;

/** A bean's method that has {@link CarillonJob}, as a handler. */
final class JobMethod implements BlockingHandler {
    private static final boolean HAS_REACTOR =
            ClassUtils.isPresent("reactor.core.publisher.Mono", JobMethod.class.getClassLoader());

    private final Object bean;
    private final Method method;
    private final List<Type> parameters;
    private final JsonMapping json;

    /** {@code bean} may be a proxy of {@code beanClass}. */
    JobMethod(Object bean, Class<?> beanClass, Method declared, JsonMapping json) {
        this.bean = bean;
        this.json = json;
        if (AopUtils.isAopProxy(bean) && Modifier.isFinal(declared.getModifiers())) {
            throw new IllegalStateException("it is final, so the bean's proxy cannot pass the call on");
        }
        if (declared.getReturnType() == void.class
                && (AnnotatedElementUtils.hasAnnotation(declared, Async.class)
                        || AnnotatedElementUtils.hasAnnotation(beanClass, Async.class))) {
            throw new IllegalStateException(
                    "it is @Async and returns nothing, so its run would succeed before the work is done; return a Future, or remove @Async");
        }
        method = AopUtils.selectInvocableMethod(declared, bean.getClass());
        ReflectionUtils.makeAccessible(method);
        parameters = Stream.of(declared.getGenericParameterTypes())
                .map(type -> GenericTypeResolver.resolveType(type, beanClass))
                .toList();
        long runs = parameters.stream().filter(RunContext.class::equals).count();
        if (runs > 1 || parameters.size() - runs > 1) {
            throw new IllegalStateException(
                    "it may take only a RunContext and one other parameter, which is the job's");
        }
    }

    @Override
    public void handle(RunContext run) throws Exception {
        Object value =
                await(call(parameters.stream().map(type -> argument(type, run)).toArray()));
        Object given = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        if (given != null) {
            run.result(given instanceof CharSequence ? given.toString() : asJson(given, run));
        }
    }

    /** The method's work is done and committed, so this must not fail the run, which a retry would then repeat. */
    private String asJson(Object value, RunContext run) {
        try {
            return json.write(value);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            run.log(
                    "The returned {} could not be written as JSON, so the run has no message: {}",
                    value.getClass().getName(),
                    e.toString());
            return "";
        }
    }

    private @Nullable Object argument(Type type, RunContext run) {
        if (type.equals(RunContext.class)) {
            return run;
        }
        if (type instanceof ParameterizedType generic && generic.getRawType().equals(Optional.class)) {
            return run.jobParam().isBlank()
                    ? Optional.empty()
                    : Optional.ofNullable(argument(generic.getActualTypeArguments()[0], run));
        }
        return type.equals(String.class) ? run.jobParam() : json.parameter(run.jobParam(), type);
    }

    private @Nullable Object call(@Nullable Object[] arguments) throws Exception {
        try {
            return method.invoke(bean, arguments);
        } catch (InvocationTargetException e) {
            throw cause(e);
        }
    }

    private static @Nullable Object await(@Nullable Object value) throws Exception {
        try {
            if (value instanceof CompletionStage<?> stage) {
                // Deaf to the interrupt of a kill: cancelling a stage does not stop its work, so the run is still going
                // on.
                return stage.toCompletableFuture().join();
            }
            if (value instanceof Future<?> future) {
                return awaitOrCancel(future);
            }
        } catch (CompletionException | ExecutionException e) {
            throw cause(e);
        }
        return HAS_REACTOR ? Reactive.await(value) : value;
    }

    private static @Nullable Object awaitOrCancel(Future<?> future) throws InterruptedException, ExecutionException {
        try {
            return future.get();
        } finally {
            future.cancel(true);
        }
    }

    private static Exception cause(Exception wrapper) {
        if (wrapper.getCause() instanceof Error error) {
            throw error;
        }
        return wrapper.getCause() instanceof Exception cause ? cause : wrapper;
    }

    /** A class of its own, which is loaded only where Reactor is. An interrupt cancels the subscription. */
    private static final class Reactive {
        static @Nullable Object await(@Nullable Object value) {
            return value instanceof Publisher<?> publisher
                    ? Flux.from(publisher).blockLast()
                    : value;
        }
    }
}

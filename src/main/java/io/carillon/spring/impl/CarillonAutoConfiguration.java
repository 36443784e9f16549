package io.carillon.spring.impl;

import io.carillon.client.CarillonClient;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The starter's beans. {@code carillon.enabled=false} leaves only the client, which other beans may depend on. */
@AutoConfiguration
public final class CarillonAutoConfiguration {
    @Bean
    @ConditionalOnMissingBean
    @Conditional(HasApiToken.class)
    CarillonClient carillonClient(Environment environment) {
        return new CarillonClient(new StarterProperties(environment).clientOptions());
    }

    /** Not {@code ConditionalOnProperty}, to which the blank of {@code ${TOKEN:}} is a value. */
    static final class HasApiToken implements Condition {
        @Override
        public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
            return new StarterProperties(context.getEnvironment()).hasApiToken();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnProperty(name = "carillon.enabled", matchIfMissing = true)
    static final class ExecutorBeans {
        @Bean
        ExecutorLifecycle carillonExecutor(ConfigurableApplicationContext context) {
            return new ExecutorLifecycle(context);
        }

        @Configuration(proxyBeanMethods = false)
        @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
        static final class Boot4Health {
            @Bean
            @ConditionalOnMissingBean(name = "carillonHealthIndicator")
            @ConditionalOnProperty(name = "management.health.carillon.enabled", matchIfMissing = true)
            HealthIndicator carillonHealthIndicator(ExecutorLifecycle executor) {
                return () -> {
                    ExecutorLifecycle.HealthReport report = executor.health();
                    return Health.status(report.status())
                            .withDetails(report.details())
                            .build();
                };
            }
        }

        @Configuration(proxyBeanMethods = false)
        @ConditionalOnClass(name = "org.springframework.boot.actuate.health.HealthIndicator")
        static final class Boot3Health {
            @Bean
            @ConditionalOnMissingBean(name = "carillonHealthIndicator")
            @ConditionalOnProperty(name = "management.health.carillon.enabled", matchIfMissing = true)
            org.springframework.boot.actuate.health.HealthIndicator carillonHealthIndicator(
                    ExecutorLifecycle executor) {
                return () -> {
                    ExecutorLifecycle.HealthReport report = executor.health();
                    return org.springframework.boot.actuate.health.Health.status(report.status())
                            .withDetails(report.details())
                            .build();
                };
            }
        }
    }
}

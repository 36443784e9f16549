package io.carillon.xxljob;

import io.carillon.core.job.Job;
import io.carillon.job.JobInput;
import io.carillon.protocol.Messages;

/** XXL-JOB's description of a job is its name here. It need not be unique there, so a repeat gets its id appended. */
public final class Descriptions {
    private Descriptions() {}

    public static String name(String description) {
        String line = description.replaceAll("\\p{Cc}+", " ").strip();
        return line.isEmpty() ? "(no description)" : Messages.cut(line, JobInput.MAX_NAME);
    }

    public static String numbered(String name, long id) {
        return Messages.cut(name, JobInput.MAX_NAME - suffix(id).length()) + suffix(id);
    }

    /** The job's name without an id that was appended to it. */
    public static String of(Job job) {
        String name = job.name();
        return name.endsWith(suffix(job.id()))
                ? name.substring(0, name.length() - suffix(job.id()).length())
                : name;
    }

    private static String suffix(long id) {
        return " #" + id;
    }
}

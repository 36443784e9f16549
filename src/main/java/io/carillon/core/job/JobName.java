package io.carillon.core.job;

/** A job as people name it. */
public record JobName(long id, int groupId, String group, String name) {
    /** A job's group and name, whether or not there is such a job. */
    public record Key(String group, String name) {
        /** Reads {@code name} or {@code group/name}. A group's name has no slash, so the first one parts the two. */
        public static Key parse(String reference, String ownGroup) {
            int slash = reference.indexOf('/');
            return slash < 0
                    ? new Key(ownGroup, reference)
                    : new Key(reference.substring(0, slash), reference.substring(slash + 1));
        }

        @Override
        public String toString() {
            return group + "/" + name;
        }
    }

    public Key key() {
        return new Key(group, name);
    }

    /** The inverse of {@link Key#parse}. */
    public String seenFrom(int ownGroupId) {
        return groupId == ownGroupId && name.indexOf('/') < 0 ? name : key().toString();
    }
}

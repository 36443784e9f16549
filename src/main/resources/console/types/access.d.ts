interface Rights {
  /** Comes from the OpenID provider. */
  federated?: boolean;
  administrator?: boolean;
  role?: string | null;
  roles?: Record<string, string>;
  scripts?: boolean;
}

interface Session extends Rights {
  name: string;
  kind: "user" | "token";
  userId: number | null;
}

interface User extends Rights {
  version: number;
  id: number;
  name: string;
  lastLoginAt: string | null;
}

interface ApiToken extends Rights {
  id: number;
  name: string;
  token?: string;
  owner: string | null;
  expiresAt: string | null;
  lastUsedAt: string | null;
}

interface OpenSession {
  id: number;
  user: string;
  address: string;
  agent: string;
  current: boolean;
  seenAt: string;
}

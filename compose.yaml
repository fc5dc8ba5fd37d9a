# The blog on PostgreSQL, Redis and Elasticsearch. See docs/blog.md.
name: blog

x-blog: &blog
  build: .
  restart: unless-stopped
  volumes: [data:/data]
  environment:
    BLOG_DATABASE_URL: postgresql://blog@postgres/blog
    # Apart from the URL, so that it needs no escaping.
    PGPASSWORD: &password ${BLOG_DATABASE_PASSWORD:?choose a password for the database}
    BLOG_REDIS_URL: redis://redis/0
    BLOG_ELASTICSEARCH_URL: http://elasticsearch:9200
    BLOG_TITLE:
    BLOG_TIME_ZONE:
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}
    elasticsearch: {condition: service_healthy}

services:
  migrate:
    <<: *blog
    command: python manage.py migrate
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *blog
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *blog
    command: celery -A tasks worker --concurrency 2

  beat:
    <<: *blog
    command: celery -A tasks beat --schedule /data/beat-schedule

  # These three publish no port, so only the services above can reach them.
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: blog
      POSTGRES_PASSWORD: *password
    volumes: [postgres:/var/lib/postgresql]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username blog
      interval: 5s
      retries: 20

  redis:
    image: redis:8
    restart: unless-stopped
    healthcheck:
      test: redis-cli ping
      interval: 5s

  elasticsearch:
    image: elasticsearch:9.1.5
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ES_JAVA_OPTS: -Xms512m -Xmx512m
    volumes: [elasticsearch:/usr/share/elasticsearch/data]
    healthcheck:
      test: curl --fail --silent "localhost:9200/_cluster/health?wait_for_status=yellow"
      interval: 5s
      retries: 40

volumes:
  data:
  postgres:
  elasticsearch:

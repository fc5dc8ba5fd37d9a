# The blog's image, for compose.yaml.
FROM python:3.13-slim
WORKDIR /app
COPY . .
# The Elasticsearch client is held to the version of the server in compose.yaml.
RUN pip install --no-cache-dir --editable ".[blog]" "elasticsearch~=9.1.0" \
    && useradd --create-home blog \
    && install --directory --owner blog --mode 700 /data
USER blog
ENV BLOG_DATA=/data
CMD ["waitress-serve", "--port=8000", "django_app.wsgi:application"]

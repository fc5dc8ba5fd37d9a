"""The system's WordPress, served by PHP's own server."""

import json
import subprocess
from pathlib import Path

from .base import HOST, Service, system_program

SOURCE = Path("/usr/share/wordpress")
# In place of wp-config.php, so that the installation is used where it is.
CONFIG = """<?php
define('ABSPATH', '{source}/');
define('WP_CONTENT_DIR', __DIR__);
define('DB_HOST', '{host}:{database}');
define('DB_NAME', 'wordpress{port}');
define('DB_USER', 'root');
define('DB_PASSWORD', '');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', 'http://{host}:{port}');
define('WP_SITEURL', WP_HOME);
define('WP_ENVIRONMENT_TYPE', 'local');  // allows application passwords without TLS
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';
$_SERVER['HTTP_HOST'] ??= '{host}:{port}';
require ABSPATH . 'wp-settings.php';
"""
INDEX = """<?php
if ($_SERVER['REQUEST_METHOD'] == 'POST' && @unlink('busy')) {
    header('Retry-After: 1', true, 429);
    exit;
}
require 'config.php';
wp();
"""
INSTALL = """
(new mysqli('{host}', 'root', '', '', {database}))->query('CREATE DATABASE wordpress{port}');
define('WP_INSTALLING', true);
function wp_new_blog_notification() {{}}
require 'config.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Test', 'admin', 'admin@example.com', false, '', wp_generate_password());
"""


class WordPress(Service):
    url_template = "http://{address}"

    def __init__(self, database):
        super().__init__()
        self.names = {"source": SOURCE, "host": HOST, "port": self.port, "database": database.port}

    def prepare(self):
        (self.folder / "config.php").write_text(CONFIG.format(**self.names))
        (self.folder / "index.php").write_text(INDEX)
        self.run(system_program("php"), "-r", INSTALL.format(**self.names))

    def command(self):
        return [system_program("php"), "-dopcache.enable_cli=1", "-S", f"{HOST}:{self.port}"]

    def ready(self):
        return self.accepts_connections()

    def php(self, code, given=None):
        """What `code` returns, run as the administrator with the data in `$given`."""
        program = f"""require 'config.php'; require ABSPATH . 'wp-admin/includes/admin.php';
            wp_set_current_user(1); $given = json_decode(stream_get_contents(STDIN), true);
            echo json_encode((function () use ($given) {{ {code} }})());"""
        options = self.process_options() | {"stdin": None, "input": json.dumps(given).encode()}
        return json.loads(
            subprocess.check_output([system_program("php"), "-r", program], **options)
        )

    def add_posts(self, *posts):
        code = "return array_map(fn($post) => wp_insert_post(wp_slash($post)), $given);"
        return self.php(code, [{"post_status": "publish", **post} for post in posts])

    def add_user(self, role):
        """Their id, and the environment in which `fill` acts as them."""
        id, password = self.php(
            """$id = wp_insert_user(['user_login' => $given, 'role' => $given,
                'user_pass' => wp_generate_password()]);
            return [$id, WP_Application_Passwords::create_new_application_password(
                $id, ['name' => 'Summarizer'])[0]];""",
            role,
        )
        return id, {"WORDPRESS_USER": role, "WORDPRESS_PASSWORD": password}

    def limit_the_next_write(self):
        (self.folder / "busy").touch()

- name: python/alembic-renames-a-column-on-a-second-head
  why: The model and a query keep the old name. What `downgrade` drops is not lost, and the bookkeeping is no change.
  base:
    alembic/versions/a.py: "revision = 'a'\ndown_revision = None\n"
    alembic/versions/b.py: "revision = 'b'\ndown_revision = 'a'\n"
    models.py: |
      from sqlmodel import SQLModel, Field

      class BoatBase(SQLModel):
          berth: int = Field(default=0)
          name: str

      class Boat(BoatBase, table=True):
          id: int

      class Dock(SQLModel, table=True):
          berth: int

      def count(db):
          return db.execute(
              "SELECT count(*) FROM boat "
              "WHERE berth = :berth"
          )
  head:
    alembic/versions/c.py: |
      from alembic import op
      revision: str = "c"
      down_revision = "a"

      def upgrade():
          with op.batch_alter_table("boat") as batch:
              batch.alter_column("berth", new_column_name="slip")

      def downgrade():
          op.drop_column("boat", "name")
  changes:
    alembic/versions/c.py::boat.berth: moved
    alembic/versions/c.py::down_revision: cosmetic
    alembic/versions/c.py::revision: cosmetic
  broken: {}
  suspect: {models.py:4: dropped-column, models.py:16: dropped-column, alembic/versions/c.py:3: migration-chain}

- name: python/django-removes-fields-after-a-missing-parent
  why: One field is still in the model, and one in a query. `db_column` keeps the renamed one's column.
  base:
    dock/migrations/0001_initial.py: "class Migration(Base):\n    dependencies = [('auth', '0012_name')]\n"
    dock/models.py: |
      from django.db import models

      class Boat(models.Model):
          berth = models.IntegerField()
          title = models.TextField(db_column="name")

      OWNERS = "select owner_id from dock_boat"
      NAMES = "select name from dock_boat"
  head:
    dock/migrations/0003_slim.py: |
      from django.db import migrations

      class Migration(migrations.Migration):
          dependencies = [("dock", "0002_owner")]
          operations = [
              migrations.RemoveField(model_name="boat", name="berth"),
              migrations.RemoveField("boat", "owner"),
              migrations.RenameField("boat", "name", "title"),
          ]
  changes: {dock/migrations/0003_slim.py::Migration.dependencies: cosmetic}
  broken: {}
  suspect:
    dock/models.py:4: dropped-column
    dock/models.py:7: dropped-column
    dock/migrations/0003_slim.py:4: migration-chain

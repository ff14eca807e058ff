import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Book",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=100, unique=True)),
                ("title", models.TextField()),
                ("language", models.CharField(max_length=35)),
                ("licence", models.TextField(blank=True)),
                ("licence_url", models.TextField(blank=True)),
                ("credit", models.TextField(blank=True)),
                ("original", models.TextField(blank=True, help_text="The PDF among its media")),
                (
                    "shared",
                    models.BooleanField(
                        default=False, help_text="Any instructor may teach from it"
                    ),
                ),
                (
                    "method",
                    models.CharField(
                        default="face", help_text="The concept extractor", max_length=30
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1, help_text="Counts what calls for new tags"
                    ),
                ),
                ("tagged_revision", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["title", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.TextField(
                        blank=True, help_text="Its name in the file that it came from"
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("book", "From the book"),
                            ("bank", "Imported"),
                            ("site", "Written here"),
                            ("generated", "Generated"),
                        ],
                        max_length=10,
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "confidence",
                    models.FloatField(
                        blank=True,
                        help_text="The ranker's, until a person confirms the section",
                        null=True,
                    ),
                ),
                (
                    "edited",
                    models.BooleanField(
                        default=False, help_text="Imports leave an instructor's wording"
                    ),
                ),
                (
                    "moved",
                    models.BooleanField(
                        default=False, help_text="Imports leave an instructor's section"
                    ),
                ),
                (
                    "approved",
                    models.BooleanField(default=False, help_text="An instructor vouches for it"),
                ),
                (
                    "rejected",
                    models.BooleanField(
                        default=False, help_text="Retired by an instructor, not a file"
                    ),
                ),
                ("retired", models.BooleanField(default=False)),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="questions",
                        to="textbook.book",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.TextField(help_text="Its name in the book's links, and in its address"),
                ),
                ("position", models.PositiveIntegerField(help_text="In the whole book")),
                ("number", models.CharField(blank=True, max_length=20)),
                ("title", models.TextField()),
                ("words", models.PositiveIntegerField()),
                (
                    "terms",
                    models.JSONField(default=list, help_text="What the author marked as key terms"),
                ),
                ("retired", models.BooleanField(default=False)),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sections",
                        to="textbook.book",
                    ),
                ),
            ],
            options={
                "ordering": ["book_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Notes",
            fields=[
                (
                    "book",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="notes",
                        serialize=False,
                        to="textbook.book",
                    ),
                ),
                (
                    "skipped",
                    models.JSONField(
                        default=list, help_text="What the last import left out, and why"
                    ),
                ),
                (
                    "changes",
                    models.JSONField(default=dict, help_text="What the last edition changed"),
                ),
                ("expert_list", models.JSONField(default=list)),
                (
                    "suggestions",
                    models.JSONField(default=dict, help_text="For the concept workbench"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Chapter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "number",
                    models.CharField(blank=True, help_text="Body chapters have one", max_length=10),
                ),
                ("title", models.TextField()),
                ("matter", models.CharField(max_length=5)),
                ("retired", models.BooleanField(default=False)),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chapters",
                        to="textbook.book",
                    ),
                ),
            ],
            options={
                "ordering": ["book_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Correction",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("decision", models.JSONField(help_text="A `textbook.concepts.data.Correction`")),
                (
                    "summary",
                    models.TextField(help_text="The decision in words, with the names of its time"),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="The book's first with it"),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="textbook.book",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="QuestionTags",
            fields=[
                (
                    "question",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="tags",
                        serialize=False,
                        to="textbook.question",
                    ),
                ),
                ("concepts", models.JSONField(help_text="[key, weight], best first")),
                ("options", models.JSONField(help_text="The keys that each option names")),
            ],
        ),
        migrations.CreateModel(
            name="SectionTags",
            fields=[
                (
                    "section",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="tags",
                        serialize=False,
                        to="textbook.section",
                    ),
                ),
                ("concepts", models.JSONField(help_text="[key, weight], best first")),
                ("mentions", models.JSONField(help_text="[key, passage id, start, end]")),
                (
                    "prerequisites",
                    models.JSONField(help_text="The ids of the sections that it builds on"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="section",
            name="chapter",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sections",
                to="textbook.chapter",
            ),
        ),
        migrations.AddField(
            model_name="question",
            name="section",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="questions",
                to="textbook.section",
            ),
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=10)),
                ("html", models.TextField()),
                ("text", models.TextField(blank=True)),
                ("page", models.PositiveIntegerField(blank=True, null=True)),
                ("retired", models.BooleanField(default=False)),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="textbook.section",
                    ),
                ),
            ],
            options={
                "ordering": ["section_id", "position"],
            },
        ),
        migrations.CreateModel(
            name="Concept",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("name", models.TextField()),
                ("definition", models.TextField(blank=True)),
                ("variants", models.JSONField(default=list)),
                ("prerequisites", models.JSONField(default=list)),
                ("origin", models.CharField(max_length=10)),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="concepts",
                        to="textbook.book",
                    ),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="textbook.passage",
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="concepts",
                        to="textbook.section",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Wording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=10)),
                ("html", models.TextField()),
                ("text", models.TextField()),
                ("options", models.JSONField(default=list)),
                ("explanation", models.TextField(blank=True)),
                (
                    "book",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="textbook.book",
                    ),
                ),
                (
                    "replaces",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="textbook.wording",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="question",
            name="wording",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="+",
                to="textbook.wording",
            ),
        ),
        migrations.AddIndex(
            model_name="section",
            index=models.Index(fields=["book", "key"], name="textbook_se_book_id_3bdcc0_idx"),
        ),
        migrations.AddIndex(
            model_name="section",
            index=models.Index(fields=["book", "position"], name="textbook_se_book_id_bf7c8a_idx"),
        ),
        migrations.AddConstraint(
            model_name="concept",
            constraint=models.UniqueConstraint(fields=("book", "key"), name="one_concept_per_key"),
        ),
    ]

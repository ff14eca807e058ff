import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("textbook", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=254, unique=True)),
                ("name", models.CharField(max_length=200)),
                ("email", models.EmailField(blank=True, max_length=254)),
                (
                    "is_instructor",
                    models.BooleanField(default=False, help_text="May add books and courses"),
                ),
                (
                    "is_administrator",
                    models.BooleanField(default=False, help_text="Approves instructors"),
                ),
                ("simulated", models.BooleanField(default=False)),
                (
                    "books",
                    models.ManyToManyField(blank=True, related_name="owners", to="textbook.book"),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Course",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(max_length=100, unique=True)),
                ("title", models.CharField(max_length=200)),
                (
                    "code",
                    models.CharField(
                        help_text="Whoever knows it may join", max_length=12, unique=True
                    ),
                ),
                ("time_zone", models.CharField(default="UTC", max_length=64)),
                (
                    "archived",
                    models.BooleanField(
                        default=False, help_text="It takes no more students or answers"
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=1, help_text="Counts calls for new shortlists"
                    ),
                ),
                (
                    "fitted_answers",
                    models.PositiveIntegerField(default=0, help_text="At the last refit"),
                ),
                ("books", models.ManyToManyField(related_name="courses", to="textbook.book")),
                (
                    "left_out",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The chapters that it does not teach",
                        related_name="+",
                        to="textbook.chapter",
                    ),
                ),
                (
                    "withdrawn",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Hidden until reviewed",
                        related_name="withdrawn_from",
                        to="textbook.question",
                    ),
                ),
            ],
            options={
                "ordering": ["title", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=200)),
                ("due_at", models.DateTimeField()),
                (
                    "reading_points",
                    models.PositiveSmallIntegerField(default=1, help_text="For each section"),
                ),
                (
                    "second_credit",
                    models.PositiveSmallIntegerField(default=50, help_text="In percent"),
                ),
                (
                    "late_credit",
                    models.PositiveSmallIntegerField(default=0, help_text="In percent"),
                ),
                (
                    "questions",
                    models.ManyToManyField(
                        blank=True, related_name="assignments", to="textbook.question"
                    ),
                ),
                (
                    "sections",
                    models.ManyToManyField(
                        blank=True, related_name="assignments", to="textbook.section"
                    ),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="learners.course",
                    ),
                ),
            ],
            options={
                "ordering": ["due_at", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="groups",
                        to="learners.course",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Enrolment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("student", "Student"),
                            ("assistant", "Assistant"),
                            ("instructor", "Instructor"),
                        ],
                        default="student",
                        max_length=10,
                    ),
                ),
                (
                    "student_id",
                    models.TextField(
                        blank=True, help_text="Their id in a roster or an imported log"
                    ),
                ),
                (
                    "removed",
                    models.BooleanField(
                        default=False, help_text="Shut out; their answers are kept"
                    ),
                ),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "promoted_at",
                    models.DateTimeField(blank=True, help_text="From student to staff", null=True),
                ),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to="learners.course",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="enrolments",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "groups",
                    models.ManyToManyField(blank=True, related_name="members", to="learners.group"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guess",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "limit",
                    models.CharField(
                        help_text="A digest of a username, an address or both", max_length=64
                    ),
                ),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["limit", "at"], name="learners_gu_limit_6acbad_idx")
                ],
            },
        ),
        migrations.CreateModel(
            name="Highlight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("quote", models.TextField(blank=True)),
                (
                    "start",
                    models.PositiveIntegerField(
                        default=0, help_text="In letters: see `textbook.quotes`"
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("at", models.DateTimeField(auto_now_add=True)),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="highlights",
                        to="learners.enrolment",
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
                        help_text="At the time",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="textbook.section",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField(blank=True)),
                ("email", models.TextField(blank=True)),
                ("student_id", models.TextField(blank=True)),
                ("groups", models.JSONField(default=list, help_text="Their names")),
                ("key", models.CharField(max_length=40, unique=True)),
                ("sent_at", models.DateTimeField(blank=True, null=True)),
                (
                    "course",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="learners.course",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="learners.enrolment",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Mastery",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "skill",
                    models.TextField(help_text="A concept's key, or a section's `section_skill`"),
                ),
                ("known", models.FloatField()),
                ("answers", models.PositiveIntegerField()),
                ("right", models.FloatField()),
                ("at", models.FloatField()),
                ("support", models.FloatField()),
                ("sole", models.TextField(blank=True)),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mastery",
                        to="learners.enrolment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("at", models.DateTimeField(auto_now=True)),
                (
                    "settled",
                    models.BooleanField(
                        default=False, help_text="An instructor has looked into it"
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="learners.enrolment",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="textbook.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(help_text="The last time that they read in it")),
                (
                    "finished_at",
                    models.DateTimeField(blank=True, help_text="First reached its end", null=True),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="learners.enrolment",
                    ),
                ),
                (
                    "passage",
                    models.ForeignKey(
                        blank=True,
                        help_text="To resume at",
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
                        related_name="+",
                        to="textbook.section",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("item", models.TextField(blank=True)),
                ("concepts", models.JSONField(blank=True, default=list)),
                (
                    "view",
                    models.PositiveIntegerField(default=1, help_text="Reviews and logs ask again"),
                ),
                ("attempt", models.PositiveIntegerField()),
                (
                    "given",
                    models.JSONField(default=list, help_text="See `learners.grading.submissions`"),
                ),
                (
                    "score",
                    models.FloatField(blank=True, help_text="None for an open question", null=True),
                ),
                ("at", models.DateTimeField()),
                (
                    "question",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="answers",
                        to="textbook.question",
                    ),
                ),
                (
                    "wording",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="textbook.wording",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="learners.enrolment",
                    ),
                ),
            ],
            options={
                "ordering": ["at", "pk"],
                "indexes": [
                    models.Index(
                        fields=["enrolment", "attempt", "score", "question", "at", "view"],
                        name="class_figures",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("enrolment", "question", "view", "attempt"),
                        name="one_answer_per_attempt",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Extension",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField()),
                (
                    "assignment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="learners.assignment",
                    ),
                ),
                (
                    "enrolment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="extensions",
                        to="learners.enrolment",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("assignment", "enrolment"), name="one_extension"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Fit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("skill", models.TextField(blank=True)),
                ("parameters", models.JSONField()),
                (
                    "course",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fits",
                        to="learners.course",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("course", "skill"), name="one_fit_per_skill")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(fields=("course", "name"), name="one_group_by_name"),
        ),
        migrations.AddConstraint(
            model_name="enrolment",
            constraint=models.UniqueConstraint(fields=("course", "user"), name="one_enrolment"),
        ),
        migrations.AddConstraint(
            model_name="mastery",
            constraint=models.UniqueConstraint(
                fields=("enrolment", "skill"), name="one_state_per_skill"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(fields=("enrolment", "question"), name="one_report"),
        ),
        migrations.AddConstraint(
            model_name="visit",
            constraint=models.UniqueConstraint(fields=("enrolment", "section"), name="one_visit"),
        ),
    ]

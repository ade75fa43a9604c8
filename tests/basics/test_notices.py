from bayesgui.basics.notice import Notice, NoticeKind, Overrule, about_source, by_cause


class Cause(NoticeKind):
    HEADINGS = 1
    ADDED = 2

    @property
    def names_its_source(self):
        return self is Cause.ADDED


def test_one_cause_in_several_tables_is_one_notice_that_overrules_only_the_open_table():
    own = Notice("Headings are on row 4.", (Overrule("Use row 1", 1),), kind=Cause.HEADINGS)
    other = Notice("Headings are on row 4.", (Overrule("Use row 1", 2),), kind=Cause.HEADINGS)
    [merged] = by_cause([own, *about_source("a.csv", [other]), *about_source("b.csv", [other])])
    assert merged.full_text == "This table, a.csv and b.csv: Headings are on row 4."
    assert merged.overrules == own.overrules
    assert by_cause([merged]) == [merged]


def test_sentences_that_name_their_tables_stand_together_unless_one_is_urgent():
    added = [Notice(f"Added {name}.", urgent=name == "c", kind=Cause.ADDED, sources=(name,)) for name in "abc"]
    assert [notice.full_text for notice in by_cause(added)] == ["Added a. Added b.", "Added c."]

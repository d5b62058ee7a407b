#include "core/chart/label.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class LabelTest : public QObject {
    Q_OBJECT

private slots:
    void splitsWhatIsTyped_data() {
        QTest::addColumn<QString>("label");
        QTest::addColumn<QString>("parts");
        const auto row = [](const char* label, const char* parts) { QTest::newRow(label) << label << parts; };
        row("hit [hp > 0] / hp = hp / 2", "hit||hp > 0|hp = hp / 2");
        row(" a,b , 'c, d'", "a+b+c, d|||");
        row("[list[0] == ']']", "||list[0] == ']'|");
        row("/ say('[x]')", "|||say('[x]')");
        row("after (n / 2) [ok]", "|(n / 2)|ok|");
        row("After 2s", "|2s||");
        row("else / a()", "|||a()");
        row("always", "|||");
        row("hit(damage) [ok]", "hit||ok|");
        row("hit.hard(damage) [ok]", "hit.hard||ok|");
        row("afterwards", "afterwards|||");
        row("hero's turn [ok]", "hero's turn||ok|");
        row("José's turn [ok]", "José's turn||ok|");
        row("a [never closed", "a||never closed|");
    }

    void splitsWhatIsTyped() {
        QFETCH(QString, label);
        QFETCH(QString, parts);
        Transition old;
        old.on = {"old"};
        old.guard = "old";
        old.action = "old()";
        const Transition typed = withLabel(old, label.toStdString());
        QCOMPARE(join({join(typed.on, "+"), typed.after, typed.guard, typed.action}, "|"),
                 parts.toStdString());
    }

    void awkwardEventsReadBackAsTheyWere() {
        Transition transition;
        transition.on = {"done.state.A/B", "after dark", "After 8", "else", "f(x)",
                         "a, b",           " x",         "it's",    "*"};
        QCOMPARE(withLabel({}, labelText(transition)).on, transition.on);
    }

    void aPartThatIsNotRetypedKeepsItsLines() {
        Transition transition;
        transition.action = "if ok {\n  a()\n}\nelse { n = 1 +\n2 }\nb()";
        QCOMPARE(labelText(transition), "/ if ok { a() } else { n = 1 + 2 }; b()");
        const Transition typed = withLabel(transition, "go " + labelText(transition));
        QCOMPARE(typed.on, References{"go"});
        QCOMPARE(typed.action, transition.action);
    }
};

STATEWICK_SUITE(LabelTest)
#include "label_test.moc"

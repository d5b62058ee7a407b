#include "core/chart/edits/declaration_edits.h"
#include "core/check/check.h"
#include "core/expr/mentions.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class DeclarationEditsTest : public QObject {
    Q_OBJECT

    const Chart m_chart = chartOf("`variables`: [{`name`: `hp`, `value`: 1}, {`name`: `hpMax`, `value`: 1}],"
                                  "`events`: [`hp`, {`name`: `hit`, `params`: [{`name`: `hp`, `value`: 1}]}],"
                                  "`states`: [{`name`: `hp`, `entry`: `hp += max(hpMax, event.hp); log 'hp'; "
                                  "raise hit(hp: hp); send hp`}],"
                                  "`transitions`: [{`from`: `hp`, `on`: `hp`, `if`: `in(hp) && hp>0`}], "
                                  "`rules`: [{`handled`: `hp`, `while`: `hp > 0`}]");

    Result<Chart> renamed(DeclarationKind kind, const std::string& name) const {
        Declaration declaration = m_chart.declared(kind)[0];
        declaration.name = name;
        return updateDeclaration(m_chart, kind, 0, declaration);
    }

private slots:
    void renamingAVariableChangesExactlyItsUses() {
        const Chart chart = *renamed(DeclarationKind::Variable, "life");
        QCOMPARE(chart.root->children[0]->entry,
                 "life += max(hpMax, event.hp); log 'hp'; raise hit(hp: life); send hp");
        QCOMPARE(chart.transitions->front()->guard, "in(hp) && life>0");
        QCOMPARE(chart.rules->front().subject, "hp");
        QCOMPARE(chart.rules->front().whileCondition, "life > 0");
    }

    void aRenameReachesCodeThatIsHalfTyped() {
        const auto renamed = [](const std::string& code, Mention::Kind kind) {
            return renameMentions(code, CodeKind::Block, [kind](const Mention& mention) {
                return mention.kind == kind && mention.name == "hp" ? "life" : mention.name;
            });
        };
        const std::string code =
            "raise hp(hp: hp) as hp; say('hp', hp2); if in(hp) && in(hp/a) && event.hp > hp +";
        QCOMPARE(renamed(code, Mention::Kind::Declaration),
                 "raise hp(hp: life) as hp; say('hp', hp2); if in(hp) && in(hp/a) && event.hp > life +");
        QCOMPARE(renamed(code, Mention::Kind::State),
                 "raise hp(hp: hp) as hp; say('hp', hp2); if in(life) && in(hp/a) && event.hp > hp +");
        QCOMPARE(renamed(code, Mention::Kind::Event),
                 "raise life(hp: hp) as hp; say('hp', hp2); if in(hp) && in(hp/a) && event.hp > hp +");
        QCOMPARE(renamed(code, Mention::Kind::Param),
                 "raise hp(life: hp) as hp; say('hp', hp2); if in(hp) && in(hp/a) && event.life > hp +");
    }

    void aNewNameMayNotTakeOverTheCallsOfLog() {
        QVERIFY(refuseAsDeclarationName(chartOf("`states`: [{`name`: `A`, `entry`: `log(1)`}]"),
                                        DeclarationKind::Host, "log"));
        QVERIFY(!refuseAsDeclarationName(m_chart, DeclarationKind::Host, "log"));
    }

    void renamingAnEventQuotesItWhereNeeded() {
        const Chart chart = *renamed(DeclarationKind::Event, "low health");
        QVERIFY(chart.root->children[0]->entry.ends_with(withQuotes("(hp: hp); send `low health`")));
        QCOMPARE(chart.transitions->front()->on, References{"low health"});
        QCOMPARE(chart.rules->front().subject, "low health");
    }

    void aNameThatCannotWorkIsRefused() {
        for (const char* name : {"", "hpMax", "two words", "2nd", "not"}) {
            QVERIFY2(!renamed(DeclarationKind::Variable, name), name);
        }
        for (const char* name : {"*", "@tick", "done.state.hp"}) {
            QVERIFY2(!renamed(DeclarationKind::Event, name), name);
        }
        QVERIFY(renamed(DeclarationKind::Variable, "hit"));
    }

    void aNameMayHideOnlyABuiltInThatTheChartDoesNotUse() {
        QVERIFY(!renamed(DeclarationKind::Variable, "max"));
        QVERIFY(renamed(DeclarationKind::Variable, "min"));
    }

    void newDeclarationsAreValidAndCanBeRemoved() {
        for (const DeclarationKind kind : declarationKinds) {
            const Chart chart = addDeclaration(m_chart, kind, newDeclaration(m_chart, kind, "hp"));
            QCOMPARE(chart.declared(kind).back().name, "hp2");
            QVERIFY(!checkChart({chart}).has(Severity::Error));
            QVERIFY(removeDeclaration(chart, kind, static_cast<int>(chart.declared(kind).size()) - 1) ==
                    m_chart);
        }
    }
};

STATEWICK_SUITE(DeclarationEditsTest)
#include "declaration_edits_test.moc"

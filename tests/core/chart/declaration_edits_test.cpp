#include "core/chart/chart_writer.h"
#include "core/chart/edits/declaration_edits.h"
#include "core/chart/edits/fragment.h"
#include "core/chart/edits/state_edits.h"
#include "core/chart/format_version.h"
#include "core/chart/usages.h"
#include "core/check/check.h"
#include "core/expr/mentions.h"
#include "core/runtime/definition/engine_json.h"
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

    const Chart m_shop = chartOf("`host`: [{`name`: `queue`, `returns`: `int`}, {`name`: `serve`}], "
                                 "`states`: [{`name`: `A`, `id`: `a`, `entry`: `serve()`}]");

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

    void restsAndChangesNeedFormat2AndLastThroughASaveAndAnExport() {
        QCOMPARE(formatVersionFor(m_shop), 1);
        const Chart resting = withStateResting(ChartIndex(m_shop), "a");
        QCOMPARE(formatVersionFor(resting), 2);
        QCOMPARE(formatVersionFor(*withChangeDeclared(m_shop, "serve", "queue")), 2);
        const Chart both = *withChangeDeclared(resting, "serve", "queue");
        QVERIFY(*withChangeDeclared(both, "serve", "queue") == both);
        const Definition loaded =
            *readEngineJson(writeEngineJson(checkChart(*readChart(writeChart(both))).definition));
        QVERIFY(loaded.states[1].rests);
        QCOMPARE(loaded.host[1].changes, std::vector{0});
        QVERIFY(!setStateKind(ChartIndex(both), "a", StateKind::Final).root->children[0]->rests);
        QVERIFY(!withChangeDeclared(m_shop, "queue", "queue"));
        QVERIFY(!withChangeDeclared(m_shop, "serve", "serve"));
        QVERIFY(!withChangeDeclared(m_shop, "lent", "queue"));
    }

    void aChangedQueryIsFoundRenamedRemovedAndPasted() {
        constexpr DeclarationKind host = DeclarationKind::Host;
        const ChartIndex index(*withChangeDeclared(m_shop, "serve", "queue"));
        const std::vector<Place> usages{{Element::declaration(host, 1), "changes"}};
        QVERIFY(findUsages(index, Element::declaration(host, 0)) == usages);
        Declaration query = m_shop.declared(host)[0];
        query.name = "line";
        QCOMPARE(updateDeclaration(index.chart(), host, 0, query)->declared(host)[1].changes,
                 References{"line"});
        QVERIFY(removeDeclaration(index.chart(), host, 0).declared(host)[0].changes.empty());

        const Chart copy = fragmentOf(index, {"a"});
        QVERIFY(withFragment(ChartIndex(m_shop), {}, copy)->renamed.empty());
        const ChartIndex other(
            chartOf("`variables`: [{`name`: `queue`, `value`: 1}], `states`: [{`name`: `B`}]"));
        const Chart pasted = withFragment(other, {}, copy)->chart;
        QCOMPARE(pasted.declared(host)[1].changes, References{"queue2"});
        QVERIFY(!checkChart({pasted}).has(Severity::Error));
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

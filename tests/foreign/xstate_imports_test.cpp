// Machines that were written for XState, walked in the real package and as imported charts.
#include "core/base/json_parser.h"
#include "core/import/any_file.h"
#include "tests/foreign/bout.h"
#include "tests/foreign/needs.h"
#include "tests/support/suite.h"

#include <fmt/format.h>

#include <algorithm>

using namespace statewick;
using namespace statewick::test;

class XstateImportsTest : public QObject {
    Q_OBJECT

    /// A chart has only the params that its code reads.
    static Json::Array withKnownParams(const Json::Array& steps, const Definition& chart) {
        Json::Array known;
        for (const Json& step : steps) {
            const auto event = std::ranges::find(
                chart.events, step.find("send") ? step.find("send")->text() : "", &Definition::Event::name);
            const bool hasParams = event != chart.events.end() && !event->params.empty();
            Json& copy = known.emplace_back();
            for (const Json::Member& member : step.members()) {
                copy.add(member.key,
                         member.key == "params" && !hasParams ? Json(Json::Object()) : member.value);
            }
        }
        return known;
    }

    /// A part of an object is a variable only if code names it, and the import may add a flag of its own.
    static Json::Array withSharedVariables(const Json::Array& lines, const Definition& chart) {
        const bool hasPart = std::ranges::count(chart.variables, "boxSize", &Definition::Field::name) > 0;
        Json::Array known;
        for (const Json& line : lines) {
            Json::Object members = line.members();
            Json::Object variables = line.find("vars")->members();
            std::erase_if(variables, [&](const Json::Member& each) {
                return each.key == "hasStarted" || (each.key == "boxSize" && !hasPart);
            });
            std::ranges::find(members, "vars", &Json::Member::key)->value = variables;
            known.emplace_back(members);
        }
        return known;
    }

private slots:
    void agreeUnlessADifferenceIsListed_data() {
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("form");
        for (const char* version : {"4", "5"}) {
            for (const char* form : {"source", "json"}) {
                QTest::addRow("%s %s", version, form) << version << form;
            }
        }
    }

    void agreeUnlessADifferenceIsListed() {
        NEEDS_NPM_PACKAGE("xstate4")
        QFETCH(QString, version);
        QFETCH(QString, form);
        const Finished node =
            Shell().runProgram("node", {QString::fromStdString(sourcePath("tests/foreign/walk_xstate.mjs")),
                                        version, form, QString::number(seedCount(300))});
        QVERIFY2(node.status == 0, node.err.c_str());
        const Json walks = node.json();
        std::size_t compared = 0;
        std::size_t steps = 0;
        std::string departures;
        for (const Json& walk : walks.items()) {
            const std::string& text = walk.find("text")->text();
            const Result<ImportedChart> imported = importChart(text);
            VERIFY_RESULT(imported);
            const MachineFile file = machineFileOf(*imported, "machine");
            QVERIFY2(file.definition, text.c_str());
            const auto isOfBehaviour = [](const ImportLoss& loss) {
                return loss.message.find("'box'") == std::string::npos;
            };
            for (const ImportLoss& loss : imported->losses) {
                QVERIFY2(loss.message.find("cannot be translated") == std::string::npos,
                         loss.message.c_str());
            }
            if (std::ranges::none_of(imported->losses, isOfBehaviour)) {
                const Bout bout{fmt::format("xstate{}-{}-{}", version.toStdString(), form.toStdString(),
                                            &walk - walks.items().data()),
                                *file.definition,
                                withKnownParams(walk.find("steps")->items(), *file.definition),
                                withSharedVariables(walk.find("lines")->items(), *file.definition)};
                departures += report(
                    bout, withSharedVariables(playOwn(bout.definition, bout.steps), bout.definition), text);
                ++compared;
                steps += bout.steps.size();
            }
        }
        qInfo("%zu of %zu machines have no listed difference; %zu steps", compared, walks.items().size(),
              steps);
        QCOMPARE(departures, "");
        QVERIFY(compared > seedCount(300) / 4);
    }
};

STATEWICK_SUITE(XstateImportsTest)
#include "xstate_imports_test.moc"

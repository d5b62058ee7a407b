#include "core/chart/chart_writer.h"
#include "core/check/machine_file.h"
#include "core/runtime/definition/engine_json.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <valijson/adapters/qtjson_adapter.hpp>
#include <valijson/schema.hpp>
#include <valijson/schema_parser.hpp>
#include <valijson/validator.hpp>

using namespace statewick;
using namespace statewick::test;

class SchemaJudge {
public:
    explicit SchemaJudge(const std::string& name)
        : m_text(bytesOf(sourcePath("resources/schemas/" + name + ".schema.json"))) {

        valijson::SchemaParser(valijson::SchemaParser::kDraft7)
            .populateSchema(valijson::adapters::QtJsonAdapter(parsed(m_text)), m_schema);
    }

    bool accepts(const std::string& text) const {
        return valijson::Validator().validate(m_schema, valijson::adapters::QtJsonAdapter(parsed(text)),
                                              nullptr);
    }

    /// The keys that the schema describes and `sample` does not use.
    std::string keysMissingFrom(const std::string& sample) const {
        return keysMissing(parseJson(m_text)->root, sample);
    }

private:
    static QJsonValue parsed(const std::string& text) {
        const QJsonDocument document = QJsonDocument::fromJson(QByteArray::fromStdString(text));
        if (document.isNull()) {
            qFatal("This is not JSON: %s", text.c_str());
        }
        return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
    }

    static std::string keysMissing(const Json& schema, const std::string& sample) {
        std::string missing;
        for (const Json::Member& member : schema.members()) {
            missing += keysMissing(member.value, sample);
            for (const Json::Member& key : member.value.members()) {
                const bool isUsed = sample.find('"' + key.key + "\":") != std::string::npos;
                missing += member.key == "properties" && !isUsed ? key.key + ' ' : "";
            }
        }
        return missing;
    }

    std::string m_text;
    valijson::Schema m_schema;
};

class SchemasTest : public QObject {
    Q_OBJECT

    const SchemaJudge m_charts{"chart"};
    const SchemaJudge m_exports{"export"};
    const std::string m_frozenChart = bytesOf(sourcePath("tests/fixtures/frozen/format-1.fsm.json"));
    const std::string m_frozenExport = bytesOf(sourcePath("tests/fixtures/frozen/format-1.export.json"));

    using Replacements = std::initializer_list<std::pair<const char*, const char*>>;

    static void verifyRefused(const SchemaJudge& judge, const std::string& sample, Replacements mistakes) {
        QVERIFY(judge.accepts(sample));
        for (const auto& [right, wrong] : mistakes) {
            QVERIFY2(!judge.accepts(replaced(sample, withQuotes(right), withQuotes(wrong))), wrong);
        }
    }

private slots:
    void aWorldHasOneToo() {
        const SchemaJudge worlds("world");
        for (const std::string& path : sourceFiles("resources/examples", ".world.json")) {
            QVERIFY2(worlds.accepts(bytesOf(path)), path.c_str());
        }
        const std::string frozen = bytesOf(sourcePath("tests/fixtures/frozen/format-1.world.json"));
        const std::string newer = bytesOf(sourcePath("tests/fixtures/frozen/format-2.world.json"));
        QVERIFY(worlds.accepts(frozen) && worlds.accepts(newer));
        QCOMPARE(worlds.keysMissingFrom(newer), "");
        verifyRefused(worlds, frozen,
                      {{"[3, 1]", "[3]"}, {"`width`: 9", "`width`: 0"}, {"`count`: 2", "`count`: `2`"}});
    }

    void soHasABalance() {
        const SchemaJudge balances("balance");
        const std::string frozen = bytesOf(sourcePath("tests/fixtures/frozen/format-1.balance.json"));
        QVERIFY(balances.accepts(bytesOf(sourcePath("resources/examples/duel.balance.json"))));
        QCOMPARE(balances.keysMissingFrom(frozen), "");
        verifyRefused(balances, frozen,
                      {{"`runs`: 20", "`runs`: 0"}, {"[1, 3]", "[]"}, {"`chart`", "`charts`"}});
    }

    void soHasAProject() {
        const SchemaJudge projects("project");
        const std::string frozen = bytesOf(sourcePath("tests/fixtures/frozen/format-1.project.json"));
        QCOMPARE(projects.keysMissingFrom(frozen), "");
        verifyRefused(projects, frozen, {{"`exports`", "`export`"}, {"`to`", "`folder`"}});
    }

    void acceptEveryChartItsSavedFormAndItsExport() {
        for (const char* folder : {"resources/examples", "tests/fixtures/pitfalls", "resources/manual/flawed",
                                   "tests/fixtures/frozen", "tests/bench"}) {
            for (const std::string& path : sourceFiles(folder, ".fsm.json")) {
                QVERIFY2(m_charts.accepts(bytesOf(path)), path.c_str());
                QVERIFY2(m_charts.accepts(writeChart(readChartFile(path)->chart)), path.c_str());
                const std::optional<Definition> definition = loadMachineFile(path)->definition;
                QVERIFY2(!definition || m_exports.accepts(writeEngineJson(*definition)), path.c_str());
            }
        }
    }

    void theFrozenSamplesUseEveryKey() {
        const std::string targets =
            bytesOf(sourcePath("tests/fixtures/frozen/format-1.to-runtime.fsm.json")) +
            bytesOf(sourcePath("tests/fixtures/frozen/format-1.to-file.fsm.json"));
        const std::string newer = bytesOf(sourcePath("tests/fixtures/frozen/format-2.fsm.json")) +
                                  bytesOf(sourcePath("tests/fixtures/frozen/format-2.strike.fsm.json"));
        QCOMPARE(m_charts.keysMissingFrom(m_frozenChart + targets + newer), "");
        QCOMPARE(m_exports.keysMissingFrom(m_frozenExport +
                                           bytesOf(sourcePath("tests/fixtures/frozen/format-2.export.json"))),
                 "");
        VERIFY_CONTAINS(m_charts.keysMissingFrom("{}"), "leaveIf");
    }

    void refuseWrongCharts() {
        verifyRefused(m_charts, m_frozenChart,
                      {{"`statewick`: 1", "`statewick`: 3"},
                       {"`states`:", "`stats`:"},
                       {"`choice`", "`junction`"},
                       {"`tickEvery`: 100", "`tickEvery`: 0"},
                       {"`name`: `Talk`", "`name`: `Talk/Shout`"},
                       {"`type`: `agent`", "`type`: 5"},
                       {"`after`: `2s`", "`after`: `2s`, `every`: `1s`"},
                       {"`push`: true", "`push`: `yes`"},
                       {"[`Idle`, `Talk`]", "[`Idle`]"},
                       {"`after`: `2s`", "`after`: `2s`, `on`: `go`"},
                       {"{`from`: `Pick`, ", "{"},
                       {"`possible`:", "`never`: `x`, `possible`:"}});
    }

    void describeSavedMachines() {
        const SchemaJudge saves("save");
        const std::string sample = bytesOf(sourcePath("tests/fixtures/frozen/sentry.save-1.json"));
        const std::string newer = bytesOf(sourcePath("tests/fixtures/frozen/format-2.save.json"));
        QVERIFY(saves.accepts(newer));
        QCOMPARE(saves.keysMissingFrom(sample + newer), "");
        verifyRefused(saves, sample,
                      {{"`statewickSave`:1", "`statewickSave`:3"},
                       {"`spentTimers`:", "`spent`:"},
                       {"`left`:2000", "`left`:-1"},
                       {"`label`:`again`", "`transition`:`again`"},
                       {"`type`:`agent`", "`type`:`list`"}});
    }

    void refuseWrongExports() {
        verifyRefused(m_exports, m_frozenExport,
                      {{"`statewickEngine`: 1", "`statewickEngine`: 3"},
                       {"`rules`:", "`layout`:"},
                       {"`parent`:0", "`parent`:`root`"},
                       {"[`add`,", "[`pow`,"},
                       {"[`var`,`int`,0]", "[`var`,`int`]"},
                       {"`force`:true", "`forced`:true"},
                       {"[`cancel`,`again`]", "[`cancel`,1]"}});
    }
};

STATEWICK_SUITE(SchemasTest)
#include "schemas_test.moc"

#include "core/base/json_parser.h"
#include "core/base/text.h"
#include "tests/foreign/bout.h"
#include "tests/foreign/needs.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

class XstateInNodeTest : public QObject {
    Q_OBJECT

    static std::string departuresInXstate(const std::vector<Bout>& bouts, ForeignFormat format,
                                          const std::string& variant = {}) {
        Json::Array input;
        for (const Bout& bout : bouts) {
            Json host = Json::Array();
            Json tasks = Json::Array();
            for (const Definition::HostFunction& function : bout.definition.host) {
                (function.isTask ? tasks : host).append(function.name);
            }
            input.emplace_back(Json::Object{
                {format == ForeignFormat::Xstate ? "json" : "module", exportOf(bout.definition, format).text},
                {"host", host},
                {"tasks", tasks},
                {"steps", bout.steps}});
            if (!variant.empty()) {
                input.back().add("variant", variant);
            }
        }
        const Finished node = Shell().runProgram(
            "node", {QString::fromStdString(sourcePath("tests/foreign/play_xstate.mjs"))}, toText(input));
        if (node.status != 0) {
            return "node failed: " + node.err;
        }
        const Json results = node.json();
        std::string departures;
        for (std::size_t index = 0; index < bouts.size(); ++index) {
            departures += report(bouts[index], results.items().at(index).items(),
                                 input[index].members().front().value.text());
        }
        return departures;
    }

    /// What JSON can hold of a random chart: its structure, and the calls that report each step.
    static SampleChart withoutCode(SampleChart sample) {
        std::erase_if(sample.definition.transitions, [](const Definition::Transition& each) {
            return each.action->text.find("fuel") != std::string::npos;
        });
        for (Definition::Transition& transition : sample.definition.transitions) {
            transition.guard = nullptr;
        }
        for (Definition::State& state : sample.definition.states) {
            state.leaveIf = nullptr;
        }
        return sample;
    }

private slots:
    void init() { NEEDS_NPM_PACKAGE("xstate") }

    void runsTheExamples() {
        const Tournament examples(exampleSamples(), ForeignFormat::XstateJs);
        qInfo("%s: %s", examples.summary().c_str(), join(examples.whole, " ").c_str());
        QVERIFY(examples.whole.size() >= 8);
        QCOMPARE(departuresInXstate(examples.bouts, ForeignFormat::XstateJs), "");
        QCOMPARE(departuresInXstate(Tournament(exampleSamples(), ForeignFormat::Xstate).bouts,
                                    ForeignFormat::Xstate),
                 "");
    }

    void runsRandomCharts() {
        const Tournament random(randomSamples(seedCount(120)), ForeignFormat::XstateJs);
        qInfo("%s", random.summary().c_str());
        QVERIFY(random.transitionsKept > random.transitionsOffered * 2 / 3);
        QCOMPARE(departuresInXstate(random.bouts, ForeignFormat::XstateJs), "");
    }

    void runsTheWordsOfFormat2() {
        const Tournament random(format2Samples(seedCount(80)), ForeignFormat::XstateJs);
        qInfo("%s", random.summary().c_str());
        QVERIFY(random.transitionsKept > random.transitionsOffered * 2 / 3);
        QCOMPARE(departuresInXstate(random.bouts, ForeignFormat::XstateJs), "");
    }

    void runsAVariant() {
        const Definition shop = definitionOf(
            "`variables`: [{`name`: `stock`, `value`: 1}], `constants`: [{`name`: `wait`, `value`: 100}, "
            "{`name`: `prices`, `value`: [1]}], "
            "`variants`: [{`name`: `city`, `values`: {`stock`: 7, `wait`: 700, `prices`: [4, 5, 6]}}], "
            "`states`: [{`name`: `Open`}], "
            "`transitions`: [{`from`: `Open`, `every`: `wait`, `do`: `stock += prices[len(prices) - 1]`}]");
        const Bout usual = boutOf({"shop", shop});
        Bout city = usual;
        city.lines = playOwn(shop.inVariant(shop.variants.front()), city.steps);
        QVERIFY(city.lines != usual.lines);
        QCOMPARE(departuresInXstate({usual}, ForeignFormat::XstateJs), "");
        QCOMPARE(departuresInXstate({city}, ForeignFormat::XstateJs, "city"), "");
    }

    void runsTheJsonOfRandomCharts() {
        std::vector<SampleChart> samples;
        for (SampleChart& sample : randomSamples(seedCount(120))) {
            if (sample.definition.constants.empty()) {
                samples.push_back(withoutCode(std::move(sample)));
            }
        }
        const Tournament random(samples, ForeignFormat::Xstate);
        qInfo("%s", random.summary().c_str());
        QVERIFY(random.transitionsKept > random.transitionsOffered / 2);
        QCOMPARE(departuresInXstate(random.bouts, ForeignFormat::Xstate), "");
    }

    void keepsHostileTextAsText() {
        Bout bout{"hostile", hostileSample().definition, {Json::Object{{"answers", Json::Object()}}}};
        for (const Definition::Event& event : bout.definition.events) {
            bout.steps.push_back(
                Json::Object{{"answers", Json::Object()}, {"send", event.name}, {"params", Json::Object()}});
        }
        bout.lines = playOwn(bout.definition, bout.steps);
        // Two of the states get other keys.
        for (Json& line : bout.lines) {
            const std::string text = toText(line);
            const bool isRenamed = text.find("\"active\":[\"__proto__") != std::string::npos;
            const bool isHashed = text.find("\"active\":[\"#top") != std::string::npos;
            line = parseJson(isRenamed  ? replaced(text, "__proto__", "__proto___2")
                             : isHashed ? replaced(text, "#top", "_top")
                                        : text)
                       ->root;
        }
        QCOMPARE(bout.lines.size(), hostileTexts().size() + 1);
        QCOMPARE(departuresInXstate({bout}, ForeignFormat::XstateJs), "");
    }
};

STATEWICK_SUITE(XstateInNodeTest)
#include "xstate_in_node_test.moc"

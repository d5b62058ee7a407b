#include "core/base/text.h"
#include "tests/foreign/needs.h"
#include "tests/foreign/qt_player.h"
#include "tests/support/suite.h"

#include <QLoggingCategory>

using namespace statewick;
using namespace statewick::test;

class ScxmlInQtTest : public QObject {
    Q_OBJECT

    static std::string departuresInQt(const std::vector<Bout>& bouts) {
        std::string departures;
        for (const Bout& bout : bouts) {
            const std::string scxml = exportOf(bout.definition, ForeignFormat::Scxml).text;
            departures += report(bout, playInQt(scxml, bout), scxml);
        }
        return departures;
    }

private slots:
    void init() {
        NEEDS(hasQtScxml(), "Qt SCXML")
        QLoggingCategory::setFilterRules("scxml.statemachine=false");
    }

    void runsTheExamples() {
        const Tournament examples(exampleSamples(), ForeignFormat::Scxml);
        qInfo("%s: %s", examples.summary().c_str(), join(examples.whole, " ").c_str());
        QVERIFY(examples.whole.size() >= 8);
        QCOMPARE(departuresInQt(examples.bouts), "");
    }

    void runsRandomCharts() {
        const Tournament random(randomSamples(seedCount(120)), ForeignFormat::Scxml);
        qInfo("%s", random.summary().c_str());
        QVERIFY(random.transitionsKept > random.transitionsOffered / 2);
        QCOMPARE(departuresInQt(random.bouts), "");
    }

    void runsTheWordsOfFormat2() {
        const Tournament random(format2Samples(seedCount(60)), ForeignFormat::Scxml);
        qInfo("%s", random.summary().c_str());
        QVERIFY(random.transitionsKept > random.transitionsOffered / 2);
        QCOMPARE(departuresInQt(random.bouts), "");
    }

    void keepsHostileTextAsText() {
        // Only timers move it, since its events get other names.
        Bout bout{"hostile", hostileSample().definition, {Json::Object{{"answers", Json::Object()}}}};
        bout.steps.push_back(Json::Object{{"answers", Json::Object()},
                                          {"wait", static_cast<int>(100 * hostileTexts().size())}});
        bout.lines = playOwn(bout.definition, bout.steps);
        QCOMPARE(bout.lines.back().find("calls")->items().size(), hostileTexts().size());
        QCOMPARE(departuresInQt({bout}), "");
    }

    void noticesADeparture() {
        const Bout bout =
            boutOf({"lamp", definitionOf("`states`: [{`name`: `Off`}, {`name`: `On`}], "
                                         "`transitions`: [{`from`: `Off`, `after`: 1, `to`: `On`}]")});
        const std::string slower =
            replaced(exportOf(bout.definition, ForeignFormat::Scxml).text, "1ms", "9000ms");
        VERIFY_CONTAINS(departureFrom(bout, playInQt(slower, bout)), "lamp, step 1");
    }
};

STATEWICK_SUITE(ScxmlInQtTest)
#include "scxml_in_qt_test.moc"

#include "core/world/world_edits.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <random>

using namespace statewick;
using namespace statewick::test;

class WorldEditsTest : public QObject {
    Q_OBJECT

    static WorldFile example(const std::string& name) {
        return *readWorldFile(sourcePath("resources/examples/" + name + ".world.json"));
    }

    static Result<WorldFile> randomEdit(const WorldFile& world, std::minstd_rand& random) {
        const int entry = static_cast<int>(random() % world.agents.size());
        const GridCell cell{static_cast<int>(random() % 12), static_cast<int>(random() % 6)};
        switch (random() % 7) {
        case 0:
            return withAgentAdded(world, world.templates[random() % 2].name, cell);
        case 1:
            return withAgentCopied(world, entry);
        case 2:
            return withAgentPlaced(world, entry, cell.x < 3 ? std::nullopt : std::optional(cell));
        case 3:
            return withAgentRenamed(world, entry, "\"<é>\\ " + std::to_string(random()) + '.',
                                    checkWorld(world));
        case 4:
            return withWorldNote(world, cell.x < 3 ? "" : "two\nlines");
        case 5:
            return withGrid(world, {12 + cell.x, 6});
        default:
            return world.agents.size() > 1 ? withoutAgent(world, entry) : world;
        }
    }

private slots:
    void theExamplesAreInTheSavedForm() {
        for (const char* name : {"meadow", "depot", "combat"}) {
            QCOMPARE(writeWorld(example(name).json), example(name).text);
        }
    }

    void randomEditsLeaveAWorldThatRunsAndKeepsUnknownKeys() {
        WorldFile world = example("meadow");
        world = *readWorld(
            replaced(world.text, "\"grid\": {", "\"mood\": [1.50], \"grid\": {\"hex\": true, "), world.path);
        std::minstd_rand random(3);
        for (int step = 0; step < 150; ++step) {
            const Result<WorldFile> edited = randomEdit(world, random);
            VERIFY_RESULT(edited);
            world = *edited;
            QVERIFY2(checkWorld(world).plan, world.text.c_str());
        }
        VERIFY_CONTAINS(world.text, "\"mood\": [1.50]");
        VERIFY_CONTAINS(world.text, "\"hex\": true");
    }

    void aCopyOfAnAgentNamedByDigitsIsNamedAfterItsTemplate() {
        const WorldFile depot = example("depot");
        const WorldFile numbered = *withAgentRenamed(depot, 0, "7", checkWorld(depot));
        QCOMPARE(withAgentCopied(numbered, 0)->agents.back().name, "robot");
    }

    void keysGoInTheirUsualOrder() {
        WorldFile world = *withAgentAdded(example("meadow"), "pickup", {1, 2});
        world = *withAgentKey(world, 4, "tickOffset", 5);
        world = *withAgentSetup(world, 4, "food", 3);
        world = *withAgentKey(world, 4, "count", 2);
        VERIFY_CONTAINS(world.text, withQuotes("{`name`: `pickup`, `template`: `pickup`, `count`: 2, `at`: "
                                               "[1, 2], `setup`: {`food`: 3}, `tickOffset`: 5}"));
        QCOMPARE(withAgentSetup(world, 4, "food", {})->agents[4].json.find("setup"), nullptr);
        // The next free name is not one that the count makes.
        QCOMPARE(withAgentAdded(world, "pickup", {})->agents.back().name, "pickup3");
    }

    void aRenameIsFollowed() {
        const WorldFile world = example("combat");
        const WorldFile renamed = *withAgentRenamed(world, world.entryOf("rat"), "bat", checkWorld(world));
        VERIFY_CONTAINS(renamed.text, withQuotes("`first`: `bat`"));
        QVERIFY(checkWorld(renamed).plan);
        QCOMPARE(withTemplateRenamed(world, 2, "judge")->agents.back().templateName, "judge");
        QCOMPARE(withoutTemplate(world, 1)->agents.size(), std::size_t{2});
    }

    void anEditThatWouldSpoilTheFileIsRefused() {
        const WorldFile world = example("meadow");
        VERIFY_CONTAINS(withGrid(world, {0, 4}).error().message, "from 1 to 1000000");
        VERIFY_CONTAINS(withAgentKey(world, 0, "count", 500'000).error().message, "limit of 500,000 agents");
        VERIFY_CONTAINS(withTemplateRenamed(world, 0, "pickup").error().message, "another template");
        VERIFY_CONTAINS(withAgentRenamed(world, 0, " ", {}).error().message, "needs a name");
    }

    void templatesAreFoundFromAnotherFolder() {
        const QTemporaryDir folder;
        const std::string chart = writeScratch(folder, "charts/a.b.fsm.json",
                                               withQuotes("{`statewick`: 1, `states`: [{`name`: `A`}]}"));
        WorldFile world = *withTemplateAdded(*withTemplateAdded(emptyWorld(), chart), chart);
        QCOMPARE(world.templates.back().name, "a2");
        world = *withWorldPath(world, folder.filePath("w.world.json").toStdString());
        QCOMPARE(world.templates.front().path, "charts/a.b.fsm.json");
        world = *withWorldPath(world, folder.filePath("charts/w.world.json").toStdString());
        QCOMPARE(world.templates.front().path, "a.b.fsm.json");
        QVERIFY(checkWorld(world).plan);
    }
};

STATEWICK_SUITE(WorldEditsTest)
#include "world_edits_test.moc"

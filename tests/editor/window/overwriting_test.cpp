#include "app/desktop/disk_follower.h"
#include "app/desktop/open_world.h"
#include "core/chart/chart_writer.h"
#include "core/files/write_file.h"
#include "editor/widgets/elided_label.h"
#include "editor/widgets/qt_strings.h"
#include "tests/editor/support/editor_window.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QMessageBox>

using namespace statewick;
using namespace statewick::test;

namespace {

constexpr int patienceWithTheDisk = 60'000;

/// The window, with a chart or a world open that other programs change. Versions differ in their note.
class SharedFileRig : public EditorWindow {
public:
    explicit SharedFileRig(bool isWorld)
        : EditorWindow(Start::AtStartPage), m_isWorld(isWorld),
          m_path(scratchPath(isWorld ? "npcs/q.world.json" : "npcs/q.fsm.json").toStdString()) {
        putOnDisk(version("First"));
        window().openFile(toQString(m_path));
    }

    std::string version(const std::string& note) const {
        const std::string rest = m_isWorld ? "`statewickWorld`: 1, `grid`: {`width`: 4, `height`: 4}"
                                           : "`statewick`: 1, `states`: [{`name`: `A`}]";
        return withQuotes("{" + rest + ",\n`note`: `" + note + "`}\n");
    }

    void putOnDisk(const std::string& text) const {
        QVERIFY(!makeFolderFor(m_path));
        QVERIFY(!writeFile(m_path, text));
    }

    /// As on a network drive, where no program hears of another's change.
    void deafen() { window().currentFile()->diskFollower().watch().blockSignals(true); }

    void edit() { m_isWorld ? fill("Columns", "17") : fill("Name", "Mine"); }
    bool hasTheEdit(const std::string& text) const {
        return text.find(withQuotes(m_isWorld ? "`width`: 17" : "`name`: `Mine`")) != std::string::npos;
    }

    std::string shown() {
        auto* world = qobject_cast<OpenWorld*>(window().currentFile());
        return world ? world->stage().document.file().text : writeChart(chart());
    }
    bool shows(const std::string& note) { return shown().find(note) != std::string::npos; }

    QString warning() {
        const auto* strip = dynamic_cast<ElidedLabel*>(window().findChild<QLabel*>("diskWarning"));
        return strip->isVisible() ? window().currentFile()->diskFollower().warning() : QString();
    }

    QStringList save(const QList<int>& buttons) {
        return withMessages([this] { shortcut(Qt::Key_S); }, buttons);
    }

    /// Leaves the recovery copy that a killed editor would, and returns its path.
    std::string crash() {
        const bool isWritten = window().currentFile()->recoveryCopy().writeNow();
        const QFileInfo copy = QDir(recoveryFolder()).entryInfoList({"*.json"}, QDir::Files).value(0);
        const QString abandoned = recoveryFolder() + "/killed." + copy.completeSuffix();
        if (!isWritten || !QFile::copy(copy.filePath(), abandoned)) {
            qFatal("There is no recovery copy");
        }
        withMessage([this] { shortcut(Qt::Key_W); }, QMessageBox::Discard);
        return abandoned.toStdString();
    }

    QString restore() {
        return withMessage([this] { window().offerAbandonedWork(); }, QMessageBox::Yes);
    }

    std::string onDisk(const std::string& ending = {}) const { return bytesOf(m_path + ending); }
    QStringList files() const { return QDir(scratchPath("npcs")).entryList(QDir::Files | QDir::Hidden); }

private:
    bool m_isWorld;
    std::string m_path;
};

} // namespace

/// A save never costs the version that another program has put on disk.
class OverwritingTest : public QObject {
    Q_OBJECT

    static bool isWorld() {
        QFETCH_GLOBAL(bool, isWorld);
        return isWorld;
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<bool>("isWorld");
        QTest::newRow("chart") << false;
        QTest::newRow("world") << true;
    }

    void aFileIsFollowedAfterItsFolderWentAndCameBack() {
        SharedFileRig rig(isWorld());
        QVERIFY(QDir(rig.scratchPath("npcs")).removeRecursively());
        QTRY_VERIFY_WITH_TIMEOUT(rig.warning().contains("no longer on disk"), patienceWithTheDisk);
        rig.putOnDisk(rig.version("Newer"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.shows("Newer"), patienceWithTheDisk);
        QCOMPARE(rig.warning(), "");
        rig.edit();
        QCOMPARE(rig.save({}), QStringList());
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        VERIFY_CONTAINS(rig.onDisk(), "Newer");
        QCOMPARE(rig.files().size(), 1);
    }

    void aSaveFindsAChangeThatNoWatcherSaw() {
        SharedFileRig rig(isWorld());
        rig.deafen();
        rig.edit();
        rig.putOnDisk(rig.version("Theirs"));
        QVERIFY(rig.save({QMessageBox::Cancel}).value(0).contains("Another program has changed"));
        QCOMPARE(rig.onDisk(), rig.version("Theirs"));
        QVERIFY(rig.warning().contains("another version"));

        QVERIFY(rig.save({QMessageBox::Save, QMessageBox::Ok}).value(1).contains(".json.orig"));
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        QCOMPARE(rig.onDisk(".orig"), rig.version("Theirs"));
        QCOMPARE(rig.warning(), "");

        rig.putOnDisk(rig.version("Theirs again"));
        rig.save({QMessageBox::Save, QMessageBox::Ok});
        QCOMPARE(rig.onDisk(".orig"), rig.version("Theirs"));
        QCOMPARE(rig.onDisk(".orig2"), rig.version("Theirs again"));
    }

    void reloadingInPlaceOfSavingCanBeUndone() {
        SharedFileRig rig(isWorld());
        rig.deafen();
        rig.edit();
        rig.putOnDisk(rig.version("Theirs"));
        QCOMPARE(rig.save({QMessageBox::Yes}).size(), 1);
        QCOMPARE(rig.onDisk(), rig.version("Theirs"));
        QVERIFY(rig.shows("Theirs"));
        rig.shortcut(Qt::Key_1, Qt::AltModifier);
        rig.shortcut(Qt::Key_Z);
        QVERIFY(rig.hasTheEdit(rig.shown()));
    }

    void aChangeWhoseReloadIsUndoneIsKept() {
        SharedFileRig rig(isWorld());
        rig.putOnDisk(rig.version("Theirs"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.shows("Theirs"), patienceWithTheDisk);
        rig.shortcut(Qt::Key_Z);
        rig.edit();
        QVERIFY(rig.save({QMessageBox::Ok}).value(0).contains(".json.orig"));
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        QCOMPARE(rig.onDisk(".orig"), rig.version("Theirs"));
        rig.shortcut(Qt::Key_1, Qt::AltModifier);
        rig.shortcut(Qt::Key_Z);
        QCOMPARE(rig.save({}), QStringList());
    }

    void aFileThatCannotBeReadIsKept_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("a missing comma") << "{`name`: `Theirs`\n`note`: `An hour of work`}";
        QTest::newRow("conflict markers")
            << "{\n<<<<<<< HEAD\n`note`: `Ours`\n=======\n`note`: `Theirs`\n>>>>>>> other\n}";
    }

    void aFileThatCannotBeReadIsKept() {
        QFETCH(QString, text);
        const std::string theirs = withQuotes(text.toStdString());
        SharedFileRig rig(isWorld());
        rig.putOnDisk(theirs);
        QTRY_VERIFY_WITH_TIMEOUT(rig.warning().contains("not reloaded. Line 2"), patienceWithTheDisk);
        rig.edit();
        QVERIFY(rig.warning().contains("not reloaded"));
        QCOMPARE(rig.save({QMessageBox::Save, QMessageBox::Ok}).size(), 2);
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        QCOMPARE(rig.onDisk(".orig"), theirs);
    }

    void aFileThatIsMendedIsReloaded() {
        SharedFileRig rig(isWorld());
        rig.putOnDisk("{");
        QTRY_VERIFY_WITH_TIMEOUT(!rig.warning().isEmpty(), patienceWithTheDisk);
        rig.putOnDisk(rig.version("Mended"));
        QTRY_VERIFY_WITH_TIMEOUT(rig.shows("Mended"), patienceWithTheDisk);
        QVERIFY(!rig.window().currentFile()->document().isModified());
    }

    void commentsThatAFileGainsAreKept() {
        SharedFileRig rig(isWorld());
        const std::string commented = "// Ask before you change this.\n" + rig.version("First");
        rig.putOnDisk(commented);
        QTRY_VERIFY_WITH_TIMEOUT(rig.window().currentFile()->document().knownVersion().hasComments,
                                 patienceWithTheDisk);
        rig.edit();
        QVERIFY(rig.save({QMessageBox::Ok}).value(0).contains("has no comments"));
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        QCOMPARE(rig.onDisk(".orig"), commented);
    }

    void aChangeAfterACrashOutlivesTheRestoredWork() {
        SharedFileRig rig(isWorld());
        rig.edit();
        rig.crash();
        rig.putOnDisk(rig.version("Theirs"));
        QVERIFY(rig.restore().contains("has changed since"));
        QVERIFY(rig.warning().contains("another version"));
        QCOMPARE(rig.save({QMessageBox::Save, QMessageBox::Ok}).size(), 2);
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        QCOMPARE(rig.onDisk(".orig"), rig.version("Theirs"));
    }

    void restoredWorkOnAnUnchangedFileSavesWithoutAQuestion() {
        SharedFileRig rig(isWorld());
        rig.edit();
        rig.crash();
        QVERIFY(!rig.restore().contains("has changed since"));
        QCOMPARE(rig.save({}), QStringList());
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        QCOMPARE(rig.files().size(), 1);
    }

    void aRecoveryCopyWithoutAFingerprintIsRestoredWithCare() {
        SharedFileRig rig(isWorld());
        rig.edit();
        const std::string copy = rig.crash();
        // Version 0.1 wrote no second comment.
        QStringList lines = toQString(bytesOf(copy)).split('\n');
        QVERIFY(lines.takeAt(1).startsWith("//"));
        QVERIFY(!writeFile(copy, lines.join('\n').toStdString()));
        rig.putOnDisk(rig.version("Theirs"));
        rig.restore();
        rig.save({QMessageBox::Save, QMessageBox::Ok});
        QVERIFY(rig.hasTheEdit(rig.onDisk()));
        QCOMPARE(rig.onDisk(".orig"), rig.version("Theirs"));
    }
};

STATEWICK_SUITE(OverwritingTest)
#include "overwriting_test.moc"

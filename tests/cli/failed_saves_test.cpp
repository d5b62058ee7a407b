#include "core/files/write_file.h"
#include "tests/support/charts.h"
#include "tests/support/mishaps.h"
#include "tests/support/shell.h"
#include "tests/support/suite.h"

#include <QDir>

using namespace statewick;
using namespace statewick::test;

class FailedSavesTest : public QObject {
    Q_OBJECT

    static std::string failureOf(const std::string& path) {
        const std::optional<Error> failure = writeFile(path, "new");
        return failure ? failure->message : "it was written";
    }

private slots:
    void aKillAtAnyMomentLeavesTheOldFileOrTheNewOne() {
        const std::string before =
            withQuotes("{`statewick`: 1, `note`: `" + std::string(2 << 20, 'x') + "`, `states`: []}");
        const Shell unhurt;
        unhurt.write("big", before);
        QCOMPARE(unhurt.run("format big").status, 0);
        const std::string after = unhurt.read("big");
        QVERIFY(after != before);

        std::mt19937 dice(1);
        constexpr int wanted = 20;
        int interrupted = 0;
        for (int round = 0; round < 400 && interrupted < wanted; ++round) {
            const QTemporaryDir folder;
            const std::string path = writeScratch(folder, "big", before);
            QProcess process;
            process.start(QCoreApplication::applicationDirPath() + "/statewick-cli",
                          {"format", QString::fromStdString(path)});
            interrupted += killWhileWriting(process, path, dice) ? 1 : 0;
            const std::string left = bytesOf(path);
            QVERIFY(left == before || left == after);
        }
        QCOMPARE(interrupted, wanted);
    }

#ifdef Q_OS_UNIX
    void aFolderThatIsReadOnlyKeepsItsFile() {
        const WithoutPrivileges user;
        const QTemporaryDir folder;
        const std::string path = writeScratch(folder, "mine", "old");
        QVERIFY(QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::ExeOwner));
        const std::string failure = failureOf(path);
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        VERIFY_CONTAINS(failure, "left as it was: Permission denied");
        QCOMPARE(bytesOf(path), "old");
    }

    void aFileThatOnlyOthersMayWriteIsLeftAlone() {
        const WithoutPrivileges user;
        const QTemporaryDir folder;
        const std::string path = writeScratch(folder, "theirs", "old");
        QVERIFY(QFile::setPermissions(folder.filePath("theirs"), QFile::ReadOwner | QFile::WriteGroup));
        VERIFY_CONTAINS(failureOf(path), "read-only");
        QCOMPARE(bytesOf(path), "old");
    }
#endif
};

STATEWICK_SUITE(FailedSavesTest)
#include "failed_saves_test.moc"

#pragma once

#include "app/desktop/open_chart.h"

#include <QFileInfo>
#include <QSet>

namespace statewick {

class GameExporter;

/// Saving, reloading and exporting, with the questions and messages that go with them.
class FileCommands : public QObject {
    Q_OBJECT

public:
    explicit FileCommands(QWidget& window);

    QStringList askWhatToOpen();
    // Each returns whether it is now safe on disk, or the user let it go.
    bool save(OpenFile& file);
    bool saveAs(OpenFile& file);
    bool mayClose(OpenFile& file);

    /// Reloads what is open when its file has changed, asking first if it has edits of its own.
    void followDisk(OpenFile& file);

    enum class Recovery { Restore, Discard, Later };
    Recovery askAbout(const AbandonedWork& work);

    void exportMachine(OpenChart& chart);
    void exportForAnotherTool(OpenChart& chart);
    void exportPicture(OpenChart& chart);
    // Only while it is being simulated.
    void recordScenario(OpenFile& file);
    void saveLog(OpenFile& file);

    void showError(const QString& title, const Error& error);
    void showMessage(const QString& title, const QString& text);

signals:
    void done(const QString& summary);

private:
    /// `endings` go with `filters`; one is added to a name that has none. Empty if the user cancels.
    QString askWhereToWrite(OpenFile& file, const QString& title, const QStringList& filters,
                            const QStringList& endings);
    bool write(OpenFile& file, const QString& path);

    QWidget& m_window;
    GameExporter* m_exporter;
    QString m_lastFolder;
    /// A file can change again while the question about it is open.
    QSet<const OpenFile*> m_beingAskedAbout;
};

/// The folder of the shipped examples, beside the program.
QString examplesFolder();

} // namespace statewick

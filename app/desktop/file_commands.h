#pragma once

#include "app/desktop/open_chart.h"

#include <QFileInfo>

namespace statewick {

class GameExporter;

/// Saving and exporting, with the questions and messages that go with them.
class FileCommands : public QObject {
    Q_OBJECT

public:
    explicit FileCommands(QWidget& window);

    QStringList askWhatToOpen();
    // Each returns whether it is now safe on disk, or the user let it go.
    bool save(OpenFile& file);
    bool saveAs(OpenFile& file);
    bool mayClose(OpenFile& file);

    enum class Recovery { Restore, Discard, Later };
    Recovery askAbout(const AbandonedWork& work);

    void exportMachine(OpenChart& chart);
    void exportForAnotherTool(OpenChart& chart);
    void exportPicture(OpenChart& chart);
    // Only while it is being simulated.
    void recordScenario(RunnableFile& file);
    void saveLog(RunnableFile& file);

    GameExporter& exporter() const { return *m_exporter; }

    void showError(const QString& title, const Error& error);
    void showMessage(const QString& title, const QString& text);

signals:
    void done(const QString& summary);
    /// `before` is what the file held, if the chart was saved over its own.
    void chartSaved(statewick::OpenChart& chart, const std::optional<std::string>& before);

private:
    /// Asks for a path; empty if cancelled. A name without an ending gets that of the chosen filter.
    QString askWhereToWrite(OpenFile& file, const QString& title, const QStringList& filters,
                            const QStringList& endings);
    bool write(OpenFile& file, const QString& path);
    /// Writes an export of `file`, keeping a copy of what it replaces. `summary` has %1 for the path.
    bool writeChosenFile(OpenFile& file, OutputFile output, const QString& failureTitle,
                         const QString& summary);

    QWidget& m_window;
    GameExporter* m_exporter;
    QString m_lastFolder;
};

} // namespace statewick

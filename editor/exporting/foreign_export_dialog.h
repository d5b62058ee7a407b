#pragma once

#include "core/export/foreign/foreign_export.h"
#include "editor/document/live_check.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace statewick {

/// Shows a chart in another tool's format with what it loses there, and copies or saves it.
class ForeignExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Returns an empty path if the user cancels.
    using AskForPath = std::function<QString(const QString& filter, const QString& ending)>;

    /// `compiled` has no errors.
    ForeignExportDialog(QWidget& parent, LiveCheck::Outcome compiled, AskForPath askForPath);

    /// A sentence for the status bar, once the dialog is accepted.
    const QString& summary() const { return m_summary; }

private:
    struct Choice {
        ForeignFormat format;
        QString name;
        QString description;
    };

    static std::vector<Choice> choices();
    const Choice& chosen() const;
    void layOut();
    void convert();
    void showLosses(const ForeignExport& exported);
    void report(const QString& text, bool isFailure);
    void copy();
    void save();
    void finish(const QString& summary);

    const std::vector<Choice> m_choices = choices();
    LiveCheck::Outcome m_compiled;
    AskForPath m_askForPath;
    std::string m_text;
    QString m_summary;
    QComboBox* m_format;
    QLabel* m_description;
    QPlainTextEdit* m_preview;
    QLabel* m_verdict;
    QPlainTextEdit* m_losses;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace statewick

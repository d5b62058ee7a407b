#pragma once

#include <QTextBrowser>

namespace statewick {

/// Shows one page of Markdown in the editor's look, and follows its links.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    /// Highlights these words on this page and on those opened later.
    void markWords(const QStringList& words);
    /// Selects the next highlighted word, and wraps around after the last.
    void showNextMark();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void follow(const QUrl& link);
    void applyStyling();
    void fitPictures();

    QStringList m_words;
};

} // namespace statewick

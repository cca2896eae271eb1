## <loop-scope>. Its refusals are read by the page's author, above the code block.

embed-open = Open
embed-more = More…
embed-show-screen = Show the screen
embed-bad-scenario = The scenario cannot be used: { $cause }.
embed-no-link = No share link was given.
embed-link-newer = A newer Loopscope wrote this link, in format { $version }. Update the site's copy.
embed-link-damaged = The link is damaged: { $cause }.
embed-trace-newer = A newer Loopscope wrote { $file }, in format { $version }. Update the site's copy.
embed-trace-damaged = The trace { $file } is damaged, or from a newer Loopscope: { $cause }.

/* Stands in for gettext while the libraries are built: the zip has no translations. */
#pragma once

#define gettext(text) (text)
#define dgettext(domain, text) (text)
#define bindtextdomain(domain, folder) ((void)0)
#define bind_textdomain_codeset(domain, codeset) ((void)0)
#define textdomain(domain) ((void)0)

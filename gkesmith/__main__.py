from gkesmith.cli import main

raise SystemExit(main())
